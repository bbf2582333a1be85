"""How the bot uses its machine. The defaults are what `decktet run` runs with."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

try:
    from uvloop import new_event_loop
except ImportError:  # it is only installed where it comes ready built
    from asyncio import new_event_loop  # type: ignore[assignment]

COLLECTIONS = 5000, 10, 10  # the garbage collector's thresholds


class Tuning(NamedTuple):
    defer_after: float = 0.04  # seconds before an unanswered tap is acknowledged; with 0, every tap is
    drawing_process: bool = True  # or else a thread draws
    pulse: bool = True  # note every few seconds that the bot is alive
    backups: bool = True  # one a day, beside the database
    emojis: bool = True  # upload the suits' glyphs
    niceness: int = 15  # how far searches and reviews give way to other processes
    new_loop: Callable[[], asyncio.AbstractEventLoop] = new_event_loop


PRODUCTION = Tuning()
# A simulator skips days at a time, and would have to stop for every pulse and backup in them.
SIMULATED = Tuning(defer_after=1, drawing_process=False, pulse=False, backups=False, emojis=False, niceness=0)
