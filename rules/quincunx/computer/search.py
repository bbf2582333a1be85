"""Hard's search: shortlist plays at a glance, then play them out in imagined deals."""

from collections.abc import Sequence
from math import exp
from random import Random

from rules.cards import Card
from rules.cells import Cell
from rules.quincunx.board import Board, View
from rules.quincunx.computer.chart import ONE, Chart, Row, mask_of, row_of
from rules.quincunx.game import unseen
from rules.quincunx.scoring import COSTS

Play = tuple[Card, Cell]
World = tuple[list[Row], list[int], list[Card]]  # by seat, each hand and its cost; then the pile

WORK, SOLITAIRE_WORK = 5000, 15000  # cards placed in imagination, for one decision
SHORTLIST, HEATS = 16, 3
OWN = (0.4, 0.2, 0.1)  # at a glance, how much of the hand's three best follow-ups to count
THEIRS = 0.9  # and how much of the next player's best reply
GLANCE = 15  # a glance weighs as much as this many play-outs
DOUBT, FLOOR = 2.0, 0.03  # how fast, and how far, points passed over make a card unlikely
STRANDED = 200  # what a lost solitaire is taken to cost
PER_DRAW = 8  # what a needed draw is worth early in a solitaire
_COST_ROW = row_of(lambda card: COSTS[card])


def _read_table(board: Board, hidden: Sequence[Card]) -> tuple[Chart, list[list[float]]]:
    """The chart, and by seat how likely each hidden card is to be held, compared with the others.

    A player who settled for a few points probably lacks the cards that would have scored many.
    """
    chart = Chart(board.deal)
    for cell in board.deal.first:
        chart.place(board.grid[cell], cell)
    odds = [[1.0] * len(hidden) for _ in board.scores]
    for seat, card, cell, drew, *_ in board.plays:
        got, _ = chart.worth(card, cell)
        fresh = drew / (board.hand_sizes[seat] + drew + 1)
        for at, top in enumerate(chart.tops(hidden)):
            likely = odds[seat][at] * max(FLOOR, exp(min(0, got - top) / DOUBT))
            odds[seat][at] = likely + (1 - likely) * fresh
        chart.place(card, cell)
    return chart, odds


class Search:
    def __init__(self, view: View, rng: Random) -> None:
        self._board, self._hand, self._rng = view.board, view.hand, rng
        self._seat, self._players = view.board.turn, view.board.setup.players
        self._hidden = unseen(view)
        self._chart, self._odds = _read_table(view.board, self._hidden)

    def weigh(self, also: Play | None) -> dict[Play, float]:
        """How far ahead the best plays, and `also`, leave the seat from here to the round's end."""
        plays = [(card, cell) for card in self._hand for cell in self._board.open_cells]
        after = {play: self._after(play) for play in plays}
        glance = {play: self._glance(play, after[play]) for play in plays}
        running = sorted(plays, key=lambda play: -glance[play])[:SHORTLIST]
        sums, tries = dict.fromkeys(plays, 0.0), 0
        length, work = self._board.empty_cells, SOLITAIRE_WORK if self._players == 1 else WORK
        if self._board.deal.floats:
            work //= 2  # each card takes longer to place

        def worth(play: Play) -> float:
            return (sums[play] + GLANCE * glance[play]) / (tries + GLANCE)

        # Each heat drops the worse half. All plays meet the same deals, so luck cancels out.
        for heat in range(HEATS):
            running = sorted(running, key=lambda play: -worth(play))[: SHORTLIST >> heat]
            entered = [*running, also] if also and also not in running else running
            for _ in range(min(work // (HEATS * length * len(running)) + 1, 10 * length)):
                world = self._imagine()
                tries += 1
                for play in entered:
                    sums[play] += self._play_out(play, after[play].copy(), world)
        return {play: worth(play) for play in entered}

    def _after(self, play: Play) -> Chart:
        chart = self._chart.copy()
        chart.place(*play)
        return chart

    def _glance(self, play: Play, after: Chart) -> float:
        """A play's points, plus what it leaves for this hand, less what it leaves for the next."""
        board = self._board
        points, draws = self._chart.worth(*play)
        later = board.plays_left(self._seat) - 1
        rest = [card for card in self._hand if card is not play[0]]
        spare = len(rest) - later
        worth: float = points - sum(sorted([COSTS[card] for card in rest])[: max(0, spare)])
        if not after.open_cells:
            return worth
        own = sorted(after.tops(rest), reverse=True)[:later]
        worth += sum(share * top for share, top in zip(OWN, own, strict=False))
        if self._players == 1:
            return worth + PER_DRAW * min(draws, board.draws_needed)
        return worth - THEIRS * self._reply(after) / (self._players - 1)

    def _reply(self, after: Chart) -> float:
        """The next player's best score, on average over what they may hold."""
        rival = (self._seat + 1) % self._players
        odds, size = self._odds[rival], self._board.hand_sizes[rival]
        left, lacks_better, reply = sum(odds), 1.0, 0.0
        for top, weight in sorted(zip(after.tops(self._hidden), odds, strict=True), reverse=True):
            holds = 1 - max(0.0, 1 - weight / left) ** size
            reply += lacks_better * holds * top
            lacks_better *= 1 - holds
            left -= weight
            if lacks_better < 0.02:
                break
        return reply

    def deal(self) -> tuple[list[list[Card]], list[Card]]:
        """Every hand and the pile, with the hidden cards dealt to each seat by its odds."""
        rng, hidden = self._rng, self._hidden
        left = list(range(len(hidden)))
        hands = []
        for seat, size in enumerate(self._board.hand_sizes):
            if seat == self._seat:
                hands.append(list(self._hand))
            else:
                keys = [rng.expovariate(each) for each in self._odds[seat]]
                left = [at for _, at in sorted((keys[at], at) for at in left)]
                hands.append([hidden[at] for at in left[:size]])
                del left[:size]
        rng.shuffle(left)
        return hands, [hidden[at] for at in left]

    def _imagine(self) -> World:
        hands, pile = self.deal()
        costs = [sum([COSTS[card] for card in hand]) for hand in hands]
        return [mask_of(hand) for hand in hands], costs, pile

    def _play_out(self, play: Play, chart: Chart, world: World) -> float:
        """The seat's lead over the average rival, if everyone plays greedily after `play`."""
        me, players = self._seat, self._players
        hands, pile = world[0].copy(), world[2].copy()
        gains = [-cost for cost in world[1]]
        seat, (card, cell), empty = me, play, self._board.empty_cells
        short = empty - len(self._hand) if players == 1 else 0
        points, draws = self._chart.worth(card, cell)
        while True:
            gains[seat] += points + COSTS[card]
            hands[seat] -= 255 * ONE[card]
            while draws and pile:
                drawn = pile.pop()
                hands[seat] += 255 * ONE[drawn]
                gains[seat] -= COSTS[drawn]
                draws, short = draws - 1, short - 1
            seat, empty = (seat + 1) % players, empty - 1
            if not empty:
                break
            if not hands[seat]:
                return gains[me] - STRANDED
            # The seat sheds dear cards in its last two plays, and wants draws more as cells run out.
            shedding = _COST_ROW if seat == me and empty <= 2 * players else 0
            urgency = min(20, 6 * PER_DRAW * short // empty) if short > 0 else 0
            card, cell = chart.best(hands[seat], shedding, urgency)
            points, draws = chart.worth(card, cell)
            chart.place(card, cell)
        return gains[me] - (sum(gains) - gains[me]) / max(1, players - 1)
