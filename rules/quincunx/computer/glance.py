"""What a play leaves behind, measured at a glance."""

from collections.abc import Mapping, Sequence

from rules.cards import ACE, Card
from rules.cells import Cell
from rules.computer import odds_from
from rules.quincunx.board import Board, View
from rules.quincunx.computer.chart import Chart, mask_of
from rules.quincunx.game import unseen
from rules.quincunx.scoring import COSTS

Play = tuple[Card, Cell]

_FADING = 0.8  # how much of a clue is left after each of its player's later plays

Clues = dict[Card, dict[str, float]]


def read_table(board: Board, hidden: Sequence[Card]) -> tuple[Chart, list[Clues]]:
    """The chart, and by seat what this round's plays say about whether each hidden card is held.

    A player who settled for a few points probably lacks the cards that would have scored many, and one
    who made an opening may hold a card for it.
    """
    chart = Chart(board.deal)
    for cell in board.deal.first:
        chart.place(board.grid[cell], cell)
    passed: list[list[list[int]]] = [[] for _ in board.scores]  # by seat, play and card
    gains = [[0] * len(hidden) for _ in board.scores]
    tops = chart.tops(hidden)
    for seat, card, cell, *_ in board.plays:
        got, _ = chart.worth(card, cell)
        chart.place(card, cell)
        before, tops = tops, chart.tops(hidden)
        passed[seat].insert(0, [top - got for top in before])
        gains[seat] = [now - was for was, now in zip(before, tops, strict=True)]

    def of(seat: int, at: int, card: Card) -> dict[str, float]:
        def passed_by(points: int) -> float:
            return next((_FADING**ago for ago, play in enumerate(passed[seat]) if play[at] >= points), 0)

        played = len(passed[seat]) / board.deal.hand
        return {
            "passed over": passed_by(1),
            "passed over by 5": passed_by(5),
            "passed over by 12": passed_by(12),
            "set up": gains[seat][at] > 0,
            "set up by 12": gains[seat][at] >= 12,
            "Ace": (card.rank == ACE) * played,
            "cost": COSTS[card] / 10 * played,
        }

    return chart, [
        {card: of(seat, at, card) for at, card in enumerate(hidden)} for seat in range(len(passed))
    ]


class Glance:
    """For the seat that is to place."""

    def __init__(self, view: View, clue_weights: Mapping[str, float]) -> None:
        self._board, self._hand = view.board, view.hand
        self.hidden = unseen(view)
        self.chart, clues = read_table(view.board, self.hidden)
        self.odds = [list(odds_from(clue_weights, each).values()) for each in clues]
        self._rival = (view.board.turn + 1) % view.board.setup.players
        self._later = view.board.plays_left(view.board.turn) - 1

    def after(self, play: Play) -> Chart:
        chart = self.chart.copy()
        chart.place(*play)
        return chart

    def signs(self, play: Play, after: Chart) -> dict[str, float]:
        """The measurements that foretell the seat's lead from after a play to the round's end."""
        board, later = self._board, self._later
        drew = min(self.chart.worth(*play)[1], board.pile_size)
        rest = [card for card in self._hand if card is not play[0]]
        costs = sorted([COSTS[card] for card in rest])
        late = 1 / (1 + later)
        by_card = [*sorted(after.tops(rest), reverse=True)[:later], 0, 0, 0] if later else [0, 0, 0]
        by_cell = after.cell_tops(mask_of(rest)) if later and rest else []
        first, second, *_ = *sorted(by_cell, reverse=True), 0, 0
        reply = rivalry = typical = 0.0
        if after.open_cells and board.setup.players > 1:
            tops = after.tops(self.hidden)
            reply, typical = self._reply(tops), sum(tops) / len(tops)
            if by_cell:
                rivalry = self._reply(after.points_on(after.open_cells[by_cell.index(first)], self.hidden))
        short = max(0, later - len(rest) - drew)
        return {
            "constant": 1,
            "my plays left": later,
            "their plays left": board.plays_left(self._rival),
            "I play last": later > 0 and (board.empty_cells - 1) % board.setup.players == 0,
            "my best card": by_card[0],
            "my second card": by_card[1],
            "my third card": by_card[2],
            "my best card, late": by_card[0] * late,
            "my second cell": second,
            "my best cell, if they want it": (first - second) * max(rivalry, 0) / max(reply, rivalry, 1),
            "their reply": reply,
            "their reply, late": reply * late,
            "their reply beyond 15": max(reply - 15, 0),
            "unseen cards' points": typical * (1 - late),
            "their cards to spare": board.hand_sizes[self._rival] - board.plays_left(self._rival),
            "my cheapest spare cards": sum(costs[: max(0, len(rest) - later)]),
            "my hand's cost": sum(costs),
            "my hand's cost, late": sum(costs) * late,
            "my Aces": sum([card.rank == ACE for card in rest]) * (1 - late),
            "my ranks": len({card.rank for card in rest}) * (1 - late),
            "my cards to spare": max(0, len(rest) + drew - later),
            "my draws": drew,
            "my draws, late": drew * late,
            "draws still needed": short,
            "draws still needed, late": short * late,
        }

    def _reply(self, tops: Sequence[int]) -> float:
        """The next player's best of these scores for the hidden cards, on average over what they may hold."""
        odds, size = self.odds[self._rival], self._board.hand_sizes[self._rival]
        left, lacks_better, reply = sum(odds), 1.0, 0.0
        for top, weight in sorted(zip(tops, odds, strict=True), reverse=True):
            holds = 1 - max(0.0, 1 - weight / left) ** size
            reply += lacks_better * holds * top
            lacks_better *= 1 - holds
            left -= weight
            if lacks_better < 0.02:
                break
        return reply
