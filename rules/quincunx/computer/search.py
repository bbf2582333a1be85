"""Hard's search: shortlist plays at a glance, then play them out in imagined deals."""

from collections.abc import Sequence
from math import ceil
from random import Random

from rules.cards import Card
from rules.computer import Weights, mean_lead, table_for, weighted
from rules.quincunx.board import View
from rules.quincunx.computer.chart import ONE, Chart, Row, mask_of, row_of
from rules.quincunx.computer.glance import Glance, Play
from rules.quincunx.scoring import COSTS

World = tuple[list[Row], list[int], list[Card]]  # by seat, each hand and its cost; then the pile

WORK, SOLITAIRE_WORK = 5000, 15000  # cards placed in imagination, for one decision
SHORTLIST, HEATS = 16, 3
GLANCE = 30  # at full effort, a glance weighs as much as this many play-outs
STRANDED = 200  # what a lost solitaire is taken to cost
PER_DRAW = 8  # what a needed draw is worth early in a solitaire
_COST_ROW = row_of(lambda card: COSTS[card])


class Search:
    def __init__(self, view: View, rng: Random, weights: Weights) -> None:
        self._board, self._hand, self._rng = view.board, view.hand, rng
        self._seat, self._players = view.board.turn, view.board.setup.players
        self._glance = Glance(view, weights["clues"])
        self._weights = weights[table_for(view.board.setup)]

    def weigh(self, among: Sequence[Play], effort: float) -> dict[Play, float]:
        """How far ahead the best plays, or those `among`, leave the seat from here to the round's end."""
        plays = among or [(card, cell) for card in self._hand for cell in self._board.open_cells]
        after = {play: self._glance.after(play) for play in plays}
        glance = {
            play: self._glance.chart.worth(*play)[0]
            + weighted(self._weights, self._glance.signs(play, after[play]))
            for play in plays
        }
        running = sorted(plays, key=lambda play: -glance[play])[:SHORTLIST]
        sums, tries = dict.fromkeys(plays, 0.0), 0
        length, work = self._board.empty_cells, SOLITAIRE_WORK if self._players == 1 else WORK
        if self._board.deal.floats:
            work //= 2  # each card takes longer to place

        def worth(play: Play) -> float:
            trust = GLANCE * effort if length > 2 else 0  # so near the end, play-outs miss nothing
            return (sums[play] + trust * glance[play]) / (tries + trust) if tries else glance[play]

        # Each heat drops the worse half, unless they were asked for.
        # All plays meet the same deals, so luck cancels out.
        for heat in range(HEATS):
            running = sorted(running, key=lambda play: -worth(play))[: len(among) or SHORTLIST >> heat]
            deals = min(work // (HEATS * length * (SHORTLIST >> heat)) + 1, 10 * length)
            for _ in range(ceil(effort * deals)):
                world = self._imagine()
                tries += 1
                for play in running:
                    sums[play] += self._play_out(play, after[play].copy(), world)
        return {play: worth(play) for play in running}

    def deal(self) -> tuple[list[list[Card]], list[Card]]:
        """Every hand and the pile, with the hidden cards dealt to each seat by its odds."""
        rng, hidden = self._rng, self._glance.hidden
        left = list(range(len(hidden)))
        hands = []
        for seat, size in enumerate(self._board.hand_sizes):
            if seat == self._seat:
                hands.append(list(self._hand))
            else:
                keys = [rng.expovariate(each) for each in self._glance.odds[seat]]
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
        points, draws = self._glance.chart.worth(card, cell)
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
            # A seat sheds dear cards in its last two plays, and wants draws more as cells run out.
            shedding = _COST_ROW if empty <= 2 * players else 0
            urgency = min(20, 6 * PER_DRAW * short // empty) if short > 0 else 0
            card, cell = chart.best(hands[seat], shedding, urgency)
            points, draws = chart.worth(card, cell)
            chart.place(card, cell)
        return mean_lead(gains, me)
