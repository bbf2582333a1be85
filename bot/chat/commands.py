"""The list of slash commands."""

from typing import TYPE_CHECKING

import discord

from bot.chat import looking_back, managing, playing, settings  # noqa: F401  (importing registers their controls)
from bot.chat.game_commands import PACE_CHOICES, game_group
from bot.chat.slash import Argument, choices, command
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens import pages
from bot.screens.figures import ALL_TIME, MONTH, OVERALL
from bot.screens.settings import NOTIFY, forget_question
from bot.tables.prefs_input import zones_like
from bot.wording.registry import WORDINGS
from bot.wording.words import escaped, listed, named
from rules.registry import GAMES

if TYPE_CHECKING:
    from bot.chat.client import DecktetBot


async def _card(tap: Tap, name: str) -> None:
    found = pages.cards_like(name)
    if not found:
        raise Refusal(
            f"No card matches “{escaped(name[:40])}”. Try a name, rank or suit, like `soldier` or `5 wyrms`."
        )
    if len(found) > 1:
        raise Refusal(
            f"{len(found)} cards match, such as {listed(map(named, found[:4]))}. Choose one from the list."
        )
    await tap.show(pages.card_screen(found[0]))


def _cards(typed: str) -> list[tuple[str, str]]:
    return [(named(card), card.code) for card in pages.cards_like(typed)]


def _zones(typed: str) -> list[tuple[str, str]]:
    return [(zone.replace("_", " "), zone) for zone in zones_like(typed)]


_CARD = Argument("name", str, "Its name, rank or suits", suggest=_cards, required=True)
_PLAYER = Argument("player", discord.User, "Whose (yours unless you say)")
_LADDER = (
    Argument(
        "game",
        str,
        "Which game",
        choices({OVERALL: "All games"} | {name: GAMES[name].title for name in WORDINGS}),
    ),
    Argument("period", str, "All time, or this month", choices({ALL_TIME: "all time", MONTH: "this month"})),
)
_SETTINGS = (
    Argument("timezone", str, "Type a big city near you, or off", suggest=_zones),
    Argument("quiet_hours", str, "When clocks stop and pings wait, like 23:00-08:00, or off"),
    Argument("notify", str, "How to tell you that it's your move", choices(NOTIFY)),
    Argument("away_until", str, "The day you're back, as year-month-day or like 7 days, or off"),
    Argument("text_only", bool, "Leave the pictures out of your private messages"),
)
_SERVER = (
    Argument("threads", bool, "Play each game in a thread of its own"),
    Argument("pace", str, "The pace of games that don't choose one", PACE_CHOICES),
)


def register(bot: "DecktetBot") -> None:
    server = command(
        bot, "server-settings", "Threads and the default pace", settings.server_settings, *_SERVER
    )
    server.default_permissions = discord.Permissions(manage_guild=True)
    for name in WORDINGS:
        bot.tree.add_command(game_group(bot, GAMES[name]))
    for made in (
        command(bot, "help", "What I can play, and how to start", lambda tap: tap.show(pages.help_screen())),
        command(bot, "card", "Look up a Decktet card", _card, _CARD),
        command(
            bot,
            "games",
            "Your open games, those waiting for you first",
            lambda tap: managing.my_games(tap, 0),
        ),
        command(
            bot,
            "leaderboard",
            "This server's players by rating",
            looking_back.leaderboard,
            *_LADDER,
            public=True,
        ),
        command(bot, "stats", "A player's record in this server", looking_back.stats, _PLAYER),
        command(bot, "history", "Finished games, to replay, review or export", looking_back.history, _PLAYER),
        command(bot, "settings", "Your time zone, quiet hours and pings", settings.settings, *_SETTINGS),
        command(
            bot, "forget-me", "Erase your settings, ratings and name", lambda tap: tap.show(forget_question())
        ),
        server,
    ):
        bot.tree.add_command(made)
