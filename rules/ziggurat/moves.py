"""The legal moves, and how they are written."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations

from rules.cards import CARDS, EXCUSE, Card, Cards
from rules.game import Move
from rules.ziggurat.combat import DAMAGE, HITS, NEEDS, blocks, cost
from rules.ziggurat.state import HAND, Attack, Board, Change, View
from rules.ziggurat.towers import (
    BLACK,
    GREEN,
    Pyramid,
    Towers,
    by_colour,
    colour,
    colours_in,
    pips,
    standing,
    ways_to_use,
)

DRAW, TAKE = "draw", "take"
_PAYING: dict[int | None, str] = {None: "", **{at: f" {GREEN} {at + 1}" for at in range(5)}}


def legal_moves(view: View) -> list[Move]:
    board, seat, hand = view
    if seat is None or seat != board.awaited:
        return []
    if not board.tasks:
        return attacks(board, seat, hand) + [DRAW] * (len(hand) < HAND) + _remodellings(board, seat, hand)
    task = board.tasks[0]
    if isinstance(task, Attack):
        return [*defences(board, task, hand), TAKE]
    if isinstance(task, Change):
        return [f"change {each}" for each in colours_in(board.scrapyard[task.size - 1])]
    return [f"crumble {at + 1}" for at in standing(board.towers[seat])]


def attacks(board: Board, seat: int, hand: Cards) -> list[Move]:
    endings = _endings(board.towers[seat], EXCUSE in hand)
    rivals = [_targets(owner, towers) for owner, towers in enumerate(board.towers) if owner != seat]
    return [
        f"attack {card.code}{target}{ending}"
        for card in hand
        for ending in endings[DAMAGE.get(card, 0)]
        for targets in rivals
        for hit in HITS[card]
        if hit in targets
        for target in targets[hit]
    ]


@lru_cache(maxsize=1024)
def _endings(towers: Towers, has_excuse: bool) -> tuple[tuple[str, ...], ...]:
    """By damage, the ways that an attack can end: none, for a player who lacks the tower."""
    excuses = ("", " excuse") if has_excuse else ("",)
    ways = [[], *[ways_to_use(towers, needed) for needed in NEEDS.values()]]
    return tuple([tuple([excuse + _PAYING[at] for at in each for excuse in excuses]) for each in ways])


@lru_cache(maxsize=1024)
def _targets(owner: int, towers: Towers) -> dict[str, list[str]]:
    return {each: [f" {owner}.{at + 1}" for at in ats] for each, ats in by_colour(towers).items()}


def can_hit(board: Board, seat: int, card: Card) -> list[tuple[int, int]]:
    """The owner and tower of each target that a card's suits allow."""
    return [
        (owner, at)
        for owner, towers in enumerate(board.towers)
        if owner != seat
        for at in standing(towers)
        if colour(towers[at]) in HITS[card]
    ]


def defences(board: Board, attack: Attack, hand: Cards) -> list[Move]:
    """The cheapest first, and paid for by the tallest green tower first."""
    towers = board.towers[attack.owner]
    ways = sorted(ways_to_use(towers, BLACK), key=lambda at: 0 if at is None else -pips(towers[at]))
    return [
        f"defend {joined(cards)}{_PAYING[green]}"
        for cards in sorted(blocks(hand, attack.card, attack.colour, board.tens), key=cost)
        for green in ways
    ]


def _remodellings(board: Board, seat: int, hand: Cards) -> list[Move]:
    if len(hand) < 3:
        return []
    endings = swaps(board, seat)
    return [start + ending for start in map(discarding, combinations(hand, 3)) for ending in endings]


@cache
def discarding(cards: Cards) -> Move:
    return f"remodel {joined(cards)}"


def swaps(board: Board, seat: int) -> list[str]:
    """The ways that a remodelling can end, the first being no swap."""
    endings = [""]
    for at, tower in enumerate(board.towers[seat]):
        if tower:
            endings += _swaps(at, tower[-1], colours_in(board.scrapyard[tower[-1].size - 1]))
    return endings


@cache
def _swaps(at: int, top: Pyramid, on_offer: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f" {at + 1} {each}" for each in on_offer if each != top.colour)


def joined(cards: Iterable[Card]) -> str:
    return "+".join([card.code for card in cards])


@lru_cache(maxsize=16384)
def read_cards(codes: str) -> Cards:
    return tuple([CARDS[code] for code in codes.split("+")])


def read_green(words: list[str]) -> int | None:
    """The tower that pays for an attack or a defence."""
    return int(words[-1]) - 1 if words[-2] == GREEN else None


def read_attack(board: Board, seat: int, move: Move) -> Attack:
    words = move.split()
    owner, at = int(words[2][0]), int(words[2][2]) - 1
    target = colour(board.towers[owner][at])
    return Attack(seat, CARDS[words[1]], owner, at, target, "excuse" in words, read_green(words))
