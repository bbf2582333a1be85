"""The legal moves, and how they are written."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

from rules.cards import CARDS, EXCUSE, Card, Cards
from rules.game import Move
from rules.ziggurat.combat import DAMAGE, HITS, NEEDS, blocks, cost
from rules.ziggurat.state import HAND, Attack, Board, Change, View
from rules.ziggurat.towers import (
    BLACK,
    GREEN,
    Pyramid,
    colour,
    colours_in,
    skyline,
    stand_ins,
    standing,
    ways_to_use,
)

DRAW, TAKE = "draw", "take"
_TARGETS = [[f" {owner}.{at + 1}" for at in range(5)] for owner in range(5)]
_PAYING: dict[int | None, str] = {None: "", **{at: f" {GREEN} {at + 1}" for at in range(5)}}


def legal_moves(view: View) -> list[Move]:
    board, seat, hand = view
    if seat is None or seat != board.awaited:
        return []
    if not board.tasks:
        moves = attacks(board, seat, hand) if hand else []
        if len(hand) < HAND:
            moves.append(DRAW)
        if len(hand) >= 3:
            endings = swaps(board, seat)
            moves += [start + ending for start in discards(hand) for ending in endings]
        return moves
    task = board.tasks[0]
    if isinstance(task, Attack):
        return [*defences(board, task, hand), TAKE]
    if isinstance(task, Change):
        return [f"change {each}" for each in colours_in(board.scrapyard[task.size - 1])]
    return [f"crumble {at + 1}" for at in standing(board.towers[seat])]


def attacks(board: Board, seat: int, hand: Cards) -> list[Move]:
    tops = skyline(board.towers[seat])
    ready = [
        (card, _PAYING[green])
        for card in hand
        if card is not EXCUSE
        for green in stand_ins(tops, NEEDS[DAMAGE[card]])
    ]
    if not ready:
        return []
    targets = [
        (tower[-1].colour, name)
        for owner, towers in enumerate(board.towers)
        if owner != seat
        for tower, name in zip(towers, _TARGETS[owner], strict=True)
        if tower
    ]
    excuses = ("", " excuse") if EXCUSE in hand else ("",)
    return [
        f"attack {card.code}{name}{excuse}{paying}"
        for card, paying in ready
        for top, name in targets
        if top in HITS[card]
        for excuse in excuses
    ]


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
    """The cheapest cards first."""
    return [
        f"defend {joined(cards)}{_PAYING[green]}"
        for cards in sorted(blocks(hand, attack.card, attack.colour, board.tens), key=cost)
        for green in ways_to_use(board.towers[attack.owner], BLACK)
    ]


def discards(hand: Cards) -> list[Move]:
    """The ways that a remodelling can start."""
    return [f"remodel {a.code}+{b.code}+{c.code}" for a, b, c in combinations(hand, 3)]


def swaps(board: Board, seat: int) -> list[str]:
    """The ways that a remodelling can end, the first being no swap."""
    endings, on_offer = [""], list(map(colours_in, board.scrapyard))
    for at, tower in enumerate(board.towers[seat]):
        if tower:
            endings += _swaps(at, tower[-1], on_offer[tower[-1].size - 1])
    return endings


@cache
def _swaps(at: int, top: Pyramid, on_offer: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f" {at + 1} {each}" for each in on_offer if each != top.colour)


def joined(cards: Iterable[Card]) -> str:
    return "+".join([card.code for card in cards])


def read_cards(codes: str) -> Cards:
    return tuple(CARDS[code] for code in codes.split("+"))


def read_green(words: list[str]) -> int | None:
    """The tower that pays for an attack or a defence."""
    return int(words[-1]) - 1 if words[-2] == GREEN else None


def read_target(word: str) -> tuple[int, int]:
    """The owner and tower in "1.4"."""
    owner, number = word.split(".")
    return int(owner), int(number) - 1


def read_attack(board: Board, seat: int, move: Move) -> Attack:
    words = move.split()
    owner, at = read_target(words[2])
    target = colour(board.towers[owner][at])
    return Attack(
        seat, CARDS[words[1]], owner, at, colour=target, excuse="excuse" in words, green=read_green(words)
    )
