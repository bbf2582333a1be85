"""Queued turns: a few attacks with the cards in hand, and then a draw."""

from collections import Counter
from collections.abc import Sequence

from rules.cards import CARDS, EXCUSE, Cards
from rules.game import Move
from rules.planner import PLAN, Plan
from rules.ziggurat.combat import DAMAGE
from rules.ziggurat.moves import DRAW, attacks, read_attack, read_target
from rules.ziggurat.state import HAND, Board, View
from rules.ziggurat.towers import colour, damaged, scrapped

QUEUE = "queue"
MOST_ATTACKS = 3


def queued(plans: Sequence[Plan]) -> list[Plan]:
    return [plan for plan in plans if plan.slot.startswith(QUEUE)]


def move_of(words: str) -> Move:
    return words.removeprefix(f"{PLAN} {QUEUE} ")


def spent_by(move: Move) -> Cards:
    if move == DRAW:
        return ()
    card = CARDS[move.split()[1]]
    return (card, EXCUSE) if "excuse" in move else (card,)


def target_of(attack: Move) -> tuple[int, int]:
    return read_target(attack.split()[2])


def hand_after(view: View, turns: Sequence[Plan]) -> Cards:
    spent = [card for turn in turns for card in spent_by(move_of(turn.words))]
    return tuple(card for card in view.hand if card not in spent)


def next_moves(view: View, turns: Sequence[Plan]) -> list[Move]:
    """What could follow these turns, if the towers stayed as they are."""
    if view.seat is None or any(move_of(turn.words) == DRAW for turn in turns):
        return []
    hand = hand_after(view, turns)
    moves = attacks(view.board, view.seat, hand) if len(turns) < MOST_ATTACKS else []
    return [*moves, DRAW] if len(hand) < HAND else moves


def offers(view: View, turns: Sequence[Plan]) -> list[Move]:
    """The next moves, less any on a tower that these turns or the attack under way would fell or recolour."""
    board = view.board
    damage: Counter[tuple[int, int]] = Counter()
    if attack := board.attack:
        damage[attack.owner, attack.tower] += DAMAGE[attack.card]
    for move in (move_of(turn.words) for turn in turns):
        if move != DRAW:
            damage[target_of(move)] += DAMAGE[spent_by(move)[0]]
    spoilt = [target for target, pips in damage.items() if not _keeps_colour(board, *target, pips)]
    return [move for move in next_moves(view, turns) if move == DRAW or target_of(move) not in spoilt]


def _keeps_colour(board: Board, owner: int, at: int, pips: int) -> bool:
    """Whether a tower can have the same top after some damage."""
    if pips >= board.height(owner, at) or board.owed(owner, at):
        return False
    tower = board.towers[owner][at]
    left, fallen, change = damaged(tower, pips)
    return colour(tower) in (scrapped(board.scrapyard, fallen)[change - 1] if change else [colour(left)])


def target_colour(view: View, move: Move) -> str:
    return "" if move == DRAW else read_attack(view.board, view.seat or 0, move).colour


def added(view: View, words: str, turns: Sequence[Plan]) -> Plan:
    number = int(turns[-1].slot.removeprefix(QUEUE)) + 1 if turns else 1
    return Plan(f"{QUEUE}{number}", words, target_colour(view, move_of(words)))
