"""What the play so far says about a rival: the cards they hold, what they will pick, and how they place."""

from collections.abc import Mapping
from itertools import groupby, pairwise

from rules.cards import ACE, CROWN, Card
from rules.cells import Cell
from rules.thricewise.computer.outlook import Outlook
from rules.thricewise.game import Board, View, placing_order, unseen

_MEMORY, _FADING = 4, 0.55  # turns, and how much of a clue is left after each
_CARE = 0.9  # how often a wary player, with equal cells to choose from, leaves the next player least
_SACRIFICE, _NO_SACRIFICE = 20, 0.85  # how many times likelier each is from a wary player


def clues(view: View) -> dict[int, dict[Card, dict[str, float]]]:
    """By rival and unseen card.

    Whoever passed up a good score probably lacked the card, and whoever made an opening may hold one for it.
    """
    board, hidden = view.board, unseen(view)
    past = [(Outlook.of(grid, board.overlaps), picks) for grid, picks in reversed(board.past[-_MEMORY:])]
    tops = [{card: outlook.best(card) for card in hidden} for outlook, _ in past]
    gains, placer = dict.fromkeys(hidden, 0), None
    if board.placed:
        placer, cell = board.placed[-1].seat, board.placed[-1].cell
        before = Outlook.of({at: card for at, card in board.grid.items() if at != cell}, board.overlaps)
        now = Outlook.of(board.grid, board.overlaps)
        gains = {card: max(now.best(card) - before.best(card), 0) for card in hidden}

    def of(seat: int, card: Card) -> dict[str, float]:
        passed = [
            top[card] - outlook.best(picks[seat]) for top, (outlook, picks) in zip(tops, past, strict=True)
        ]
        faded = [(_FADING**ago, points) for ago, points in enumerate(passed)]
        gain = gains[card] if seat == placer else 0
        return {
            "passed over": max((share for share, points in faded if points > 0), default=0),
            "passed over by 4": max((share for share, points in faded if points >= 4), default=0),
            "as good as the pick": sum([share for share, points in faded if points == 0]),
            "set up": gain > 0 and not board.order,
            "set up, in points": 0 if board.order else min(gain, 10),
            "set up in mid-turn": gain > 0 and bool(board.order),
            "Ace": bool(past) and card.rank == ACE,
            "Crown": bool(past) and card.rank == CROWN,
            "rank": card.value / 10 if past else 0,
        }

    rivals = [seat for seat in range(board.setup.players) if seat != view.seat]
    return {seat: {card: of(seat, card) for card in hidden} for seat in rivals}


def pick_clues(outlook: Outlook, odds: Mapping[Card, float], hand_size: int) -> dict[Card, dict[str, float]]:
    """For each unseen card, what says whether a rival with these odds of holding it will pick it."""
    best = {card: outlook.best(card) for card in odds}
    greedy = _if_greedy(best, odds, hand_size)
    danger = min(sum(best.values()) / len(best), 4) / 4
    return {
        card: {
            "if greedy": greedy[card] * len(odds),
            "if greedy, for 6 or more": greedy[card] * len(odds) * (best[card] >= 6),
            "held": odds[card],
            "scores": best[card] > 0,
            "Ace": card.rank == ACE,
            "Crown": card.rank == CROWN,
            "rank": card.value / 10,
            "rank, with much at stake": card.value / 10 * danger,
        }
        for card in odds
    }


def _if_greedy(best: Mapping[Card, int], odds: Mapping[Card, float], hand_size: int) -> dict[Card, float]:
    """Each card's chance of scoring most in a hand. Those that score alike share it."""
    chances: dict[Card, float] = {}
    chance, weight, left = 1.0, sum(odds.values()), len(best)
    for _, group in groupby(sorted(best, key=lambda card: -best[card]), key=best.get):
        alike = {card: odds[card] for card in group}
        share, left = sum(alike.values()), left - len(alike)
        held = 1 if left < hand_size else 1 - max(1 - share / weight, 0) ** hand_size
        chances |= {card: chance * held * each / share for card, each in alike.items()}
        chance, weight = chance * (1 - held), weight - share
    return chances


def wariness(board: Board) -> list[float]:
    """By seat, the chance that a player looks beyond their own score, from how they have placed."""
    odds = [1.0] * board.setup.players
    for (grid, picks), (later, _) in pairwise(board.past):
        cells = {card: cell for cell, card in later.items() if cell not in grid}
        if cells.keys() != set(picks):  # deferred cards leave no trace of their order
            continue
        outlook = Outlook.of(grid, board.overlaps)
        order = placing_order(tuple([pick.value for pick in picks]))
        for turn, seat in enumerate(order, 1):
            card, following = picks[seat], picks[order[turn]] if turn < len(order) else None
            odds[seat] *= _tell(outlook, card, cells[card], following)
            outlook = outlook.after(card, cells[card])
    return [each / (1 + each) for each in odds]


def _tell(outlook: Outlook, card: Card, cell: Cell, following: Card | None) -> float:
    """How many times likelier a placing is from a wary player than from a greedy one."""
    top = outlook.best(card)
    if outlook.points_at(card, cell) < top:
        return _SACRIFICE
    if following is None:
        return _NO_SACRIFICE
    equals = [each for each in outlook.packed if outlook.points_at(card, each) == top]
    left = {each: outlook.after(card, each).best(following) for each in equals}
    least = min(left.values())
    by_luck = list(left.values()).count(least) / len(left)
    if by_luck == 1:
        return _NO_SACRIFICE
    return _CARE / by_luck if left[cell] == least else (1 - _CARE) / (1 - by_luck)
