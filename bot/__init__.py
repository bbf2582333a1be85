"""The Discord bot. `create_bot` is its one public name."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import discord

__all__ = ["create_bot"]


def create_bot(database: Path) -> "discord.Client":
    """The configured, unconnected client. Its database is opened at login and closed by `close()`."""
    # Imported here, so that reading a record and the search process don't load discord.py.
    from bot.app import DecktetBot
    from bot.tuning import PRODUCTION, SIMULATED

    return DecktetBot(Path(database), SIMULATED if "simcord" in sys.modules else PRODUCTION)
