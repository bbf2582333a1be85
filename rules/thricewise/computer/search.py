"""Hard's search: play out this turn against simple rivals, then judge the grid that it leaves."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from random import Random
from typing import NamedTuple

from rules.cards import Card, Cards, without
from rules.cells import Cell
from rules.computer import Weights, odds_from, weighted
from rules.game import replaced
from rules.thricewise.computer.clues import clues, pick_clues, wariness
from rules.thricewise.computer.forecast import Odds, Pause, drop, signs
from rules.thricewise.computer.outlook import Outlook
from rules.thricewise.game import View, placing_order

Placing = tuple[Card, Cell]

# Work is counted in cards laid, so a heap of deferred cards narrows the search instead of slowing it.
_WORK = 500
_WORLDS = 36  # most guesses at the picks of several rivals
_SHORTLIST = 5  # most placings tried for a pick in each guess, besides the greedy one and a block
_SPOILS = 0.8  # how often, at most, a player is expected to see that they can spoil another's cell
# To the last to place, what it is worth to fill a cell, for each point that any card scores there.
_WARY = 0.08
_HEATS = ((200, 3), (8, 10), (3, 24))  # how many placings are left in, and how many runs each gets


class Turn(NamedTuple):
    """An imagined turn, after the reveal."""

    outlook: Outlook
    face_up: tuple[Cards, ...]
    order: tuple[int, ...]
    hand: Cards  # mine
    lead: float = 0  # my points in this turn, less the average rival's
    placed_last: int = 0  # as in a Pause


class Search:
    """One decision. Rival moves get the same luck in every line compared, so few runs tell them apart."""

    def __init__(self, view: View, rng: Random, weights: Weights, effort: float) -> None:
        assert view.seat is not None
        board = view.board
        self.view, self.seat, self.rng, self.weights, self.effort = view, view.seat, rng, weights, effort
        self.outlook = Outlook.of(board.grid, board.overlaps)
        self.hands = [odds_from(weights["clues"], each) for each in clues(view).values()]
        self.rivals = len(self.hands)
        self.odds: Odds = {card: sum(hand[card] for hand in self.hands) for card in self.hands[0]}
        self.spoils = replaced(tuple(min(each, _SPOILS) for each in wariness(board)), self.seat, _SPOILS)
        self.turns_left = board.turns - board.turn
        to_lay = sum(map(len, board.face_up)) + (0 if board.order else board.setup.players)
        self.runs = max(int(effort * _WORK) // to_lay, 2)

    def placings(self, among: Sequence[Placing]) -> dict[Placing, float]:
        """The worth of the best few placings, or of those `among`."""
        board = self.view.board
        turn = Turn(self.outlook, board.face_up, board.order, self.view.hand)
        firsts = list(among) or self._candidates(turn)
        # Luck has no part in a turn that my card ends.
        is_last = len(board.order) == len(board.face_up[self.seat]) == 1
        totals: dict[Placing, float] = defaultdict(float)
        runs = 0
        for keep, repeats in [(len(firsts), 1)] if is_last else _HEATS:
            firsts = sorted(firsts, key=lambda each: totals[each], reverse=True)[: len(among) or keep]
            tries = {each: self._lay(turn, *each) for each in firsts}
            count = 1 if is_last else ceil(repeats * min(self.effort, self.runs / 100))
            for run in range(count):
                luck = (run + self.rng.random()) / count
                for each, after in tries.items():
                    totals[each] += self._finish(after, luck, self.odds)
            runs += count
        return {each: totals[each] / runs for each in firsts}

    def picks(self, hand: Cards) -> dict[Card, float]:
        """The worth of each pick, if I place well once I have seen the others."""
        favourites = {card: self._favourites(card) for card in hand}
        totals = dict.fromkeys(hand, 0.0)
        for theirs, chance in self.rival_picks().items():
            luck = self.rng.random()
            odds = {card: weight for card, weight in self.odds.items() if card not in theirs}
            for card in hand:
                turn = self._reveal((*theirs[: self.seat], card, *theirs[self.seat :]))
                while turn.order and turn.order[0] != self.seat:
                    turn = self._greedy(turn, luck)
                tries = self._shortlist(turn, favourites[card]) if turn.order else [turn]
                totals[card] += chance * max(self._finish(each, luck, odds) for each in tries)
        return totals

    def rival_picks(self) -> Mapping[Cards, float]:
        """The rivals' picks with their chances: every pick of one rival, if time allows, or a sample."""
        cards = list(self.odds)
        likely = [
            odds_from(self.weights["picks"], pick_clues(self.outlook, hand, self.view.hand_size))
            for hand in self.hands
        ]
        if self.rivals == 1 and self.runs >= 3 * len(cards):
            return {(card,): odds / sum(likely[0].values()) for card, odds in likely[0].items()}
        count = min(_WORLDS, max(self.runs // 3, 1))
        worlds: dict[Cards, float] = defaultdict(float)
        for _ in range(count):
            picks: Cards = ()
            for chances in likely:
                free = [card for card in cards if card not in picks]
                picks += tuple(self.rng.choices(free, [chances[card] for card in free]))
            worlds[picks] += 1 / count
        return worlds

    def _reveal(self, picks: Cards) -> Turn:
        face_up = tuple([(*cards, pick) for cards, pick in zip(self.view.board.face_up, picks, strict=True)])
        order = placing_order(tuple([pick.value for pick in picks]))
        return Turn(self.outlook, face_up, order, without(self.view.hand, picks[self.seat]))

    def _candidates(self, turn: Turn) -> list[Placing]:
        """My placings, highest score first, as many as the work allows."""
        every = [(card, cell) for card in turn.face_up[self.seat] for cell in turn.outlook.packed]
        self.rng.shuffle(every)
        return sorted(every, key=lambda each: -turn.outlook.points_at(*each))[: 2 * self.runs]

    def _favourites(self, card: Card) -> list[Placing]:
        """My placings after picking `card`, best first, as if no rival were to place."""
        face_up = self.view.board.face_up
        face_up = replaced(face_up, self.seat, (*face_up[self.seat], card))
        turn = Turn(self.outlook, face_up, (self.seat,), without(self.view.hand, card))
        return sorted(
            self._candidates(turn), key=lambda each: -self._finish(self._lay(turn, *each), 0, self.odds)
        )

    def _shortlist(self, turn: Turn, favourites: Sequence[Placing]) -> list[Turn]:
        """The turn after each of: my favourites that are still open, my greedy placing, and a block."""
        outlook, mine = turn.outlook, turn.face_up[self.seat]
        short = [each for each in favourites if each[1] in outlook.packed][: min(_SHORTLIST, self.runs // 24)]
        short.append(_best(outlook, mine, 0))
        short += [(mine[-1], _best(outlook, turn.face_up[seat], 0)[1]) for seat in turn.order[1:2]]
        return [self._lay(turn, *each) for each in dict.fromkeys(short)]

    def _lay(self, turn: Turn, card: Card, cell: Cell) -> Turn:
        outlook, face_up, order, hand, lead, _ = turn
        seat, points = order[0], outlook.points_at(card, cell)
        left = without(face_up[seat], card)
        lead += points if seat == self.seat else -points / self.rivals
        order = order if left else order[1:]
        return Turn(
            outlook.after(card, cell),
            replaced(face_up, seat, left),
            order,
            hand,
            lead,
            placed_last=1 if seat == self.seat else -1,
        )

    def _greedy(self, turn: Turn, luck: float) -> Turn:
        """The next card, where it scores most, or where that and spoiling the next player's cell do."""
        outlook, face_up, order = turn.outlook, turn.face_up, turn.order
        card, cell = _best(outlook, face_up[order[0]], luck)
        is_wary = luck < self.spoils[order[0]]
        if len(order) > 1 and is_wary:
            wanted, spot = _best(outlook, face_up[order[1]], luck)
            given_up = outlook.points_at(card, cell) - outlook.points_at(card, spot)
            if drop(outlook.points(wanted)) / self.rivals > given_up:
                cell = spot
        elif order[0] != self.seat and self.turns_left and is_wary:
            spot, danger = outlook.richest()
            given_up = outlook.points_at(card, cell) - outlook.points_at(card, spot)
            if danger * _WARY > given_up + 0.5:
                cell = spot
        after = self._lay(turn, card, cell)
        if len(order) > 1 and is_wary and not outlook.best(card):
            # With nothing to score, a player takes care not to help the next.
            for other in outlook.packed:
                if after.outlook.best(wanted) <= outlook.best(wanted):
                    break
                after = self._lay(turn, card, other)
        return after

    def _finish(self, turn: Turn, luck: float, odds: Odds) -> float:
        while turn.order:
            turn = self._greedy(turn, luck)
        mine, theirs = turn.face_up[self.seat], sum(replaced(turn.face_up, self.seat, ()), ())
        if not self.turns_left:
            return turn.lead
        pause = Pause(
            turn.outlook, turn.hand, mine, theirs, odds, self.rivals, self.turns_left, turn.placed_last
        )
        return turn.lead + weighted(self.weights[pause.table], signs(pause))


def _best(outlook: Outlook, cards: Cards, luck: float) -> Placing:
    """A placing that scores most; `luck`, from 0 to 1, settles ties between cells."""
    card = cards[0] if len(cards) == 1 else max(cards, key=outlook.best)
    row = outlook.points(card)
    top = max(row)
    cells = [cell for cell, points in zip(outlook.packed, row, strict=True) if points == top]
    return card, cells[int(luck * 997) % len(cells)]
