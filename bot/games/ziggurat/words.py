"""Ziggurat's colours and towers in words."""

from bot.games.presenter import Scene
from render.language import Lazy, lazy, lazyc, tr, trn
from rules.ziggurat.state import View
from rules.ziggurat.towers import BLACK, BLUE, GREEN, ORANGE, RED, YELLOW

POWERS = {
    RED: lazy("attacks with Ace to 5"),
    BLUE: lazy("attacks with 6 to 9"),
    YELLOW: lazy("attacks with Crowns"),
    ORANGE: lazy("has no power"),
    BLACK: lazyc("what a colour does", "blocks"),
    GREEN: lazy("stands in for any colour"),
}
DOTS = {RED: "🔴", BLUE: "🔵", YELLOW: "🟡", ORANGE: "🟠", BLACK: "⚫", GREEN: "🟢"}


COLOUR_NAMES = {
    RED: lazyc("colour", "red"),
    BLUE: lazyc("colour", "blue"),
    YELLOW: lazyc("colour", "yellow"),
    ORANGE: lazyc("colour", "orange"),
    BLACK: lazyc("colour", "black"),
    GREEN: lazyc("colour", "green"),
}
COLOURED = {
    RED: lazyc("of a tower", "red"),
    BLUE: lazyc("of a tower", "blue"),
    YELLOW: lazyc("of a tower", "yellow"),
    ORANGE: lazyc("of a tower", "orange"),
    BLACK: lazyc("of a tower", "black"),
    GREEN: lazyc("of a tower", "green"),
}
YOUR_TOWER, THEIR_TOWER = lazy("your tower {number}"), lazy("their tower {number}")
_THEIR_OWN = lazy("their own tower {number}")


def tinted(shade: str) -> str:
    return f"{DOTS[shade]} {COLOUR_NAMES[shade]}"


def pips_words(count: int) -> str:
    return trn("{count} pip", "{count} pips", count)


def tower_of(scene: Scene[View], owner: int, at: int, speaker: int | None, own: Lazy = _THEIR_OWN) -> str:
    number = at + 1
    return (
        own(number=number)
        if owner == speaker
        else tr("{who}’s tower {number}", who=scene.who(owner), number=number)
    )
