"""Ziggurat's colours and towers in words."""

from bot.games.presenter import Scene
from rules.ziggurat.state import View
from rules.ziggurat.towers import BLACK, BLUE, GREEN, ORANGE, RED, YELLOW

POWERS = {
    RED: "attacks with Ace to 5",
    BLUE: "attacks with 6 to 9",
    YELLOW: "attacks with Crowns",
    ORANGE: "has no power",
    BLACK: "blocks",
    GREEN: "stands in for any colour",
}
DOTS = {RED: "🔴", BLUE: "🔵", YELLOW: "🟡", ORANGE: "🟠", BLACK: "⚫", GREEN: "🟢"}


def tinted(shade: str) -> str:
    return f"{DOTS[shade]} {shade}"


def tower_of(scene: Scene[View], owner: int, at: int, speaker: int | None, own: str = "their own") -> str:
    return f"{own if owner == speaker else scene.who(owner) + '’s'} tower {at + 1}"
