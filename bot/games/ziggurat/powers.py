"""What each colour of tower lets its owner do, and warnings before that is given up."""

from rules.ziggurat.state import Board, Change, Hit
from rules.ziggurat.towers import (
    BLACK,
    BLUE,
    GREEN,
    ORANGE,
    RED,
    YELLOW,
    colour,
    colours_in,
    damaged,
    scrapped,
    skyline,
)

POWERS = {
    RED: "attacks with Ace to 5",
    BLUE: "attacks with 6 to 9",
    YELLOW: "attacks with Crowns",
    ORANGE: "has no power",
    BLACK: "blocks",
    GREEN: "stands in for any colour",
}


def _is_only(board: Board, seat: int, shade: str) -> bool:
    return shade != ORANGE and skyline(board.towers[seat]).count(shade) == 1


def recolouring(board: Board, seat: int, at: int) -> list[str]:
    """A warning, if a tower that is about to change colour or fall is the only one with its power."""
    shade = colour(board.towers[seat][at])
    return (
        [f"⚠️ You give up your only {shade} tower, which {POWERS[shade]}."]
        if _is_only(board, seat, shade)
        else []
    )


def paying(board: Board, seat: int, at: int) -> list[str]:
    """The same for a tower that pays 1 pip. In making change, its owner may be able to keep the colour."""
    tower = board.towers[seat][at]
    left, fallen, change = damaged(tower, 1)
    if change:
        keeps = colour(tower) in colours_in(scrapped(board.scrapyard, fallen)[change - 1])
    else:
        keeps = bool(left) and colour(left) == colour(tower)
    return [] if keeps else recolouring(board, seat, at)


def changing(board: Board, change: Change) -> list[str]:
    """The same while making change for one's own tower, which has already lost its top."""
    hit = board.recent[-1] if board.recent else None
    if change.seat != change.owner or not isinstance(hit, Hit):
        return []
    shade, others = colour(hit.before), list(skyline(board.towers[change.owner]))
    del others[change.tower]
    if shade == ORANGE or shade in others or shade not in board.scrapyard[change.size - 1]:
        return []
    return [f"⚠️ Any other colour gives up your only {shade} tower, which {POWERS[shade]}."]
