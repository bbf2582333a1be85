"""The list of slash commands."""

from typing import TYPE_CHECKING

from bot.chat import managing, playing  # noqa: F401  (importing registers their controls)
from bot.chat.game_commands import game_group
from bot.chat.slash import Argument, command
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens import pages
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


def register(bot: "DecktetBot") -> None:
    for name in WORDINGS:
        bot.tree.add_command(game_group(bot, GAMES[name]))
    for made in (
        command(bot, "help", "What I can play, and how to start", lambda tap: tap.show(pages.help_screen())),
        command(
            bot,
            "card",
            "Look up a Decktet card",
            _card,
            Argument("name", str, "Its name, rank or suits", suggest=_cards, required=True),
        ),
        command(
            bot,
            "games",
            "Your open games, those waiting for you first",
            lambda tap: managing.my_games(tap, 0),
        ),
    ):
        bot.tree.add_command(made)
