"""/card."""

from bot.chat.router import Router
from bot.chat.slash import Argument
from bot.chat.tap import Tap
from bot.games.card_words import named
from bot.limits import Refusal
from bot.screens import pages
from bot.text import escaped, listed


def register(router: Router) -> None:
    name = Argument("name", str, "Its name, rank or suits", suggest=_suggest, required=True)
    router.command("card", "Look up a Decktet card", look_up, name)


async def look_up(tap: Tap, name: str) -> None:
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


def _suggest(typed: str) -> list[tuple[str, str]]:
    return [(named(card), card.code) for card in pages.cards_like(typed)]
