"""How good a position is for a seat, in points, judged from what that seat can see."""

from collections.abc import Mapping
from functools import lru_cache
from math import tanh
from statistics import fmean
from typing import NamedTuple

from rules.cards import ACE, DECK, EXCUSE, Cards
from rules.computer import mean_lead, weighted
from rules.ziggurat.combat import DAMAGE, HITS, NEEDS
from rules.ziggurat.state import HAND, Board
from rules.ziggurat.towers import BLACK, BLUE, GREEN, RED, YELLOW, Towers, bounty, colour, pips

_POWERS = (RED, BLUE, YELLOW, BLACK)
_MY_LASTING = [f"my {each} over that length" for each in _POWERS]
_THEIR_LASTING = [f"their {each} over that length" for each in _POWERS]


class Estate(NamedTuple):
    """What matters about one player's towers."""

    as_mine: Mapping[str, float]
    as_theirs: Mapping[str, float]  # the same measurements, named for a rival
    powers: tuple[float, ...]  # for each of _POWERS, how lasting it is, from 0 to 1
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
    signs = {
        "pips, in fives": total / 5,
        "root of pips": total**0.5,
        "towers": len(heights),
        "bounties, in fives": sum(range(prize, 6)) / 5,
        **{f"towers of {height}": heights.count(height) for height in (1, 2, 3)},
        **{f"has {each}": depth[each] > 0 for each in (*_POWERS, GREEN)},
        **{f"depth of {each}": min(depth[each], 6) / 6 for each in (*_POWERS, GREEN)},
        **{f"{each} at a foot": each in beneath for each in _POWERS},
        **{f"last {each} is short": 0 < depth[each] <= 2 for each in _POWERS},
        "unarmed": not any(arms),
        "colours": len(weakest),
    }
    return Estate(
        as_mine={f"my {name}": sign for name, sign in signs.items()},
        as_theirs={f"their {name}": sign for name, sign in signs.items()},
        powers=tuple(1.0 if each in beneath else min(depth[each], 4) / 4 for each in _POWERS),
        arms=arms,
        weakest=tuple(weakest.items()),
        bounty=prize,
        shielded=depth[BLACK] > 0,
        pips=total,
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


def signs(board: Board, seat: int, hand: Cards) -> dict[str, float]:
    """The measurements that `worth` weighs. Those of the rivals are averages."""
    mine = _estate(board.towers[seat])
    rivals = [(other, _estate(towers)) for other, towers in enumerate(board.towers) if other != seat]
    share, on_turn = 1 / len(rivals), float(board.active == seat)
    theirs, their_powers = _average(tuple([board.towers[other] for other, _ in rivals]))
    cards = bare = playable = dealt = prize = aim = threat = armed = peril = exposed = open_to = 0.0
    for other, estate in rivals:
        if not estate.pips:
            continue
        held = len(board.backs[other])
        cards += held * share
        bare += (not held) * share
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
    their_pips = max([estate.pips for _, estate in rivals])
    to_run = min(mine.pips, their_pips) / 15
    # Who would fall first, from -1 to 1, if damage went on at today's rates.
    my_time, their_time = mine.pips / (threat + 0.2), their_pips / (aim + 0.2)
    race = (my_time - their_time) / (my_time + their_time + 1)
    return {
        "constant": 1,
        "on turn": on_turn,
        **mine.as_mine,
        **theirs,
        **{name: power * to_run for name, power in zip(_MY_LASTING, mine.powers, strict=True)},
        **{name: power * to_run for name, power in zip(_THEIR_LASTING, their_powers, strict=True)},
        "my cards": len(hand),
        "my hand is empty": not hand,
        "my hand is full and useless": len(hand) == HAND and not playable,
        "my damage in hand": sum([DAMAGE.get(card, 0) for card in hand]),
        "my Excuse": EXCUSE in hand,
        "my cards to block with": mine.shielded * len(hand),
        "my Aces to block with": mine.shielded * sum([card.rank == ACE for card in hand]),
        "my playable cards": playable,
        "my first playable card": min(playable, 1),
        "my playable damage": dealt,
        "my playable damage, if they can block": dealt * open_to / HAND,
        "my points in reach": prize,
        "my points in reach, on turn": prize * on_turn,
        "their cards": cards,
        "their hand is empty": bare,
        "their cards to block with": open_to,
        "their damage in hand": armed,
        "their chance of an attack": exposed,
        "their points in reach": peril,
        "their points in reach, on turn": peril * on_turn,
        "my damage a card": aim,
        "their damage a card": threat,
        "length left": to_run,
        "my damage over that length": aim * to_run,
        "their damage over that length": threat * to_run,
        "race": race,
        "race, as a win": tanh(3 * race),
        "race over that length": tanh(3 * race) * to_run,
        "on turn in a close race": on_turn * (1 - tanh(3 * race) ** 2),
    }


@lru_cache(maxsize=8192)
def _average(rivals: tuple[Towers, ...]) -> tuple[Mapping[str, float], tuple[float, ...]]:
    estates = [_estate(towers) for towers in rivals]
    signs = {name: fmean([each.as_theirs[name] for each in estates]) for name in estates[0].as_theirs}
    return signs, tuple(map(fmean, zip(*[each.powers for each in estates], strict=True)))


def worth(weights: Mapping[str, float], board: Board, seat: int, hand: Cards) -> float:
    """The lead that the seat can expect to end with, at the start of anyone's turn."""
    lead = mean_lead(board.scores, seat)
    return lead if board.active is None else lead + weighted(weights, signs(board, seat, hand))
