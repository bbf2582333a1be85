"""How good a position is for a seat, in points, judged from what that seat can see."""

from functools import lru_cache
from typing import NamedTuple

from rules.cards import ACE, DECK, EXCUSE, Cards
from rules.ziggurat.combat import DAMAGE, HITS, NEEDS
from rules.ziggurat.computer.weights import DUEL, MELEE
from rules.ziggurat.state import Board
from rules.ziggurat.towers import BLACK, BLUE, GREEN, RED, YELLOW, Towers, bounty, colour, pips

_POWERS = (RED, BLUE, YELLOW, BLACK)


class Estate(NamedTuple):
    """What matters about one player's towers."""

    signs: tuple[float, ...]
    arms: tuple[float, ...]  # by damage: 1 with the colour it needs, less with only green, else 0
    weakest: tuple[tuple[str, int], ...]  # each colour, with the pips of its shortest tower
    bounty: int
    shielded: bool
    pips: int


@lru_cache(maxsize=8192)
def _estate(towers: Towers) -> Estate:
    skyline = sorted([(colour(tower), pips(tower)) for tower in towers if tower], reverse=True)
    heights = [height for _, height in skyline]
    depth = dict.fromkeys((*_POWERS, GREEN), 0)
    for each, height in skyline:
        depth[each] = depth.get(each, 0) + height
    standing_in = 0.4 if depth[GREEN] else 0.0
    arms = (0.0, *(1.0 if depth[needed] else standing_in for needed in NEEDS.values()))
    weakest = dict(skyline)
    total, prize = sum(heights), bounty(towers)
    # A tall tower goes back to its first colour when its top is knocked off.
    beneath = {tower[0].colour for tower in towers if len(tower) > 1}
    signs = (
        total / 5,
        total**0.5,
        len(heights),
        sum(range(prize, 6)) / 5,
        heights.count(1),
        heights.count(2),
        heights.count(3),
        *(float(depth[each] > 0) for each in (*_POWERS, GREEN)),
        *(min(depth[each], 6) / 6 for each in (*_POWERS, GREEN)),
        *(float(each in beneath) for each in _POWERS),
        float(not any(arms)),
        len(weakest),
    )
    return Estate(
        signs, arms, weakest=tuple(weakest.items()), bounty=prize, shielded=depth[BLACK] > 0, pips=total
    )


@lru_cache(maxsize=8192)
def _reach(arms: tuple[float, ...], weakest: tuple[tuple[str, int], ...]) -> tuple[float, float, float]:
    """For a card drawn at random: its chance of being playable, its damage, its chance of toppling."""
    return _volley(DECK, arms, weakest, len(DECK))


def _volley(
    cards: Cards, arms: tuple[float, ...], weakest: tuple[tuple[str, int], ...], per: int = 1
) -> tuple[float, float, float]:
    heights = dict(weakest)
    playable = dealt = toppling = 0.0
    for card in cards:
        damage = DAMAGE.get(card, 0)
        if arms[damage] and (targets := [heights[each] for each in HITS[card] if each in heights]):
            playable += arms[damage]
            dealt += arms[damage] * min(damage, max(targets))
            if min(targets) <= damage:
                toppling += arms[damage]
    return playable / per, dealt / per, toppling / per


def signs(board: Board, seat: int, hand: Cards) -> list[float]:
    """The measurements that `worth` weighs, in the order of the tables in weights.py."""
    mine = _estate(board.towers[seat])
    rivals = [(other, _estate(towers)) for other, towers in enumerate(board.towers) if other != seat]
    rivals_in = [(other, estate) for other, estate in rivals if estate.pips]
    share, on_turn = 1 / len(rivals), float(board.active == seat)
    theirs = [sum(column) * share for column in zip(*[estate.signs for _, estate in rivals], strict=True)]
    cards = playable = dealt = prize = aim = threat = armed = peril = exposed = open_to = 0.0
    for other, estate in rivals_in:
        held = len(board.backs[other])
        cards += held * share
        can, hurt, topples = _volley(hand, mine.arms, estate.weakest)
        playable, dealt = max(playable, can), max(dealt, hurt)
        prize = max(prize, min(topples, 1) * estate.bounty)
        aim += _reach(mine.arms, estate.weakest)[1] * share
        can, hurt, topples = _reach(estate.arms, mine.weakest)
        threat += hurt * share
        armed += hurt * held * share
        exposed += (1 - (1 - can) ** held) * share
        peril += (1 - (1 - topples) ** held) * mine.bounty * share
        open_to += estate.shielded * held * share
    # A lasting advantage is worth more the longer the game has to run.
    to_run = min(mine.pips, max([estate.pips for _, estate in rivals])) / 15
    return [
        1.0,
        on_turn,
        *mine.signs,
        *theirs,
        len(hand),
        sum([DAMAGE.get(card, 0) for card in hand]),
        float(EXCUSE in hand),
        mine.shielded * len(hand),
        mine.shielded * sum([card.rank == ACE for card in hand]),
        playable,
        min(playable, 1),
        dealt,
        prize,
        prize * on_turn,
        cards,
        open_to,
        armed,
        exposed,
        peril,
        peril * on_turn,
        aim,
        threat,
        to_run,
        aim * to_run,
        threat * to_run,
    ]


def lead(board: Board, seat: int) -> float:
    """The seat's score less the average of the others'."""
    scores = board.scores
    return scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)


def worth(board: Board, seat: int, hand: Cards) -> float:
    """The lead that the seat can expect to end with, at the start of anyone's turn."""
    if board.active is None:
        return lead(board, seat)
    weights = DUEL if board.setup.players == 2 else MELEE
    measured = signs(board, seat, hand)
    return lead(board, seat) + sum([weight * sign for weight, sign in zip(weights, measured, strict=True)])
