"""Hard's search: play out this turn against greedy rivals, then judge the grid that it leaves."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from rules.cards import Card, Cards, without
from rules.cells import Cell
from rules.game import replaced
from rules.thricewise.computer.forecast import Odds, holdings, likely_picks, promise
from rules.thricewise.computer.outlook import Outlook
from rules.thricewise.game import View, placing_order

Placing = tuple[Card, Cell]

# Work is counted in cards laid, so a heap of deferred cards narrows the search instead of slowing it.
_WORK = 500
_WORLDS = 36  # most guesses at the picks of several rivals
_SHORTLIST = 6  # most placings tried for a pick in each guess, besides the greedy one and a block
_HEATS = ((8, 4), (4, 10))  # after one run of every placing: how many go on, and for how many more runs


class Turn(NamedTuple):
    """An imagined turn, after the reveal."""

    outlook: Outlook
    face_up: tuple[Cards, ...]
    order: tuple[int, ...]
    hand: Cards  # mine
    lead: float = 0  # my points in this turn, less the average rival's


class Search:
    """One decision. Rival moves get the same luck in every line compared, so few runs tell them apart."""

    def __init__(self, view: View, rng: Random) -> None:
        assert view.seat is not None
        board = view.board
        self.view, self.seat, self.rng = view, view.seat, rng
        self.outlook = Outlook.of(board.grid, board.overlaps)
        self.hands = list(holdings(view).values())
        self.rivals = len(self.hands)
        self.odds: Odds = {card: sum(hand[card] for hand in self.hands) for card in self.hands[0]}
        self.turns_left = board.turns - board.turn
        to_lay = sum(map(len, board.face_up)) + (0 if board.order else board.setup.players)
        self.runs = _WORK // to_lay

    def placings(self, also: Placing | None) -> dict[Placing, float]:
        """The worth of the best few placings, and of `also`."""
        board = self.view.board
        turn = Turn(self.outlook, board.face_up, board.order, self.view.hand)
        firsts = self._candidates(turn)
        # Luck has no part in a turn that my card ends.
        heats = () if len(board.order) == len(board.face_up[self.seat]) == 1 else _HEATS
        totals: dict[Placing, float] = defaultdict(float)
        extra, runs = [also] if also else [], 0
        for keep, repeats in ((len(firsts), 1), *heats):
            firsts = sorted(firsts, key=lambda each: totals[each], reverse=True)[:keep]
            tries = {each: self._lay(turn, *each) for each in firsts + extra}
            for _ in range(repeats):
                luck = self.rng.random()
                for each, after in tries.items():
                    totals[each] += self._finish(after, luck, self.odds)
            runs += repeats
        return {each: totals[each] / runs for each in firsts + extra}

    def picks(self) -> dict[Card, float]:
        """The worth of each pick, if I place well once I have seen the others."""
        hand = self.view.hand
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
        """The rivals' picks with their chances: every likely pick of one rival, or a sample for several."""
        cards = list(self.odds)
        self.rng.shuffle(cards)  # settles ties for the best card
        best = {card: self.outlook.best(card) for card in cards}
        likely = [dict(likely_picks(best, hand, self.view.hand_size)) for hand in self.hands]
        if self.rivals == 1:
            return {(card,): chance for card, chance in likely[0].items()}
        count = min(_WORLDS, self.runs // 2)
        worlds: dict[Cards, float] = defaultdict(float)
        for _ in range(count):
            picks: Cards = ()
            for chances in likely:
                free = [card for card in cards if card not in picks]
                picks += tuple(self.rng.choices(free, [chances.get(card, 1e-6) for card in free]))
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
        outlook, face_up, order, hand, lead = turn
        seat, points = order[0], outlook.points_at(card, cell)
        left = without(face_up[seat], card)
        lead += points if seat == self.seat else -points / self.rivals
        order = order if left else order[1:]
        return Turn(outlook.after(card, cell), replaced(face_up, seat, left), order, hand, lead)

    def _greedy(self, turn: Turn, luck: float) -> Turn:
        return self._lay(turn, *_best(turn.outlook, turn.face_up[turn.order[0]], luck))

    def _finish(self, turn: Turn, luck: float, odds: Odds) -> float:
        while turn.order:
            turn = self._greedy(turn, luck)
        mine, theirs = turn.face_up[self.seat], sum(replaced(turn.face_up, self.seat, ()), ())
        return turn.lead + promise(turn.outlook, turn.hand, mine, theirs, odds, self.rivals, self.turns_left)


def _best(outlook: Outlook, cards: Cards, luck: float) -> Placing:
    """A placing that scores most; `luck`, from 0 to 1, settles ties between cells."""
    card = cards[0] if len(cards) == 1 else max(cards, key=outlook.best)
    row = outlook.points(card)
    top = max(row)
    cells = [cell for cell, points in zip(outlook.packed, row, strict=True) if points == top]
    return card, cells[int(luck * len(cells))]
