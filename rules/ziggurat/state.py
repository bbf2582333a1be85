"""Positions, and the events that lead from one to the next."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.cards import COURT, DECK, PAWN, Card, Cards
from rules.dealer import Dealer
from rules.game import Setup
from rules.ziggurat.combat import DAMAGE
from rules.ziggurat.towers import Damage, Pyramid, Scrapyard, Tower, Towers, damaged, pips

HAND = 5


class Attack(NamedTuple):
    """An event when it is declared, and then a task until it is blocked or lands."""

    seat: int
    card: Card
    owner: int
    tower: int
    colour: str  # of the target
    excuse: bool
    green: int | None  # the attacker's tower that stands in


class Change(NamedTuple):
    """A task: `seat` chooses the pyramid that goes back on a tower."""

    seat: int
    owner: int
    tower: int
    size: int


class Crumble(NamedTuple):
    """A task: `seat` pays for the empty pile."""

    seat: int


class Reshuffle(NamedTuple):
    """A task that needs no decision: make a new pile, from which `seat` finishes drawing."""

    seat: int


Task = Attack | Change | Crumble | Reshuffle


class Drew(NamedTuple):
    seat: int
    cards: int
    emptied: bool  # took the pile's last card


class Remodelled(NamedTuple):
    seat: int
    cards: Cards
    tower: int | None
    colours: tuple[str, ...]  # the old and the new, if a top was swapped


class Blocked(NamedTuple):
    attack: Attack
    cards: Cards


class Hit(NamedTuple):
    seat: int  # who dealt it
    owner: int
    tower: int
    before: Tower
    lost: int  # pips, once change is made
    points: int
    green: bool  # the price of standing in for another colour

    @property
    def left(self) -> int:
        return pips(self.before) - self.lost


class Changed(NamedTuple):
    seat: int
    owner: int
    tower: int
    pyramid: Pyramid


class Out(NamedTuple):
    seat: int
    hand: Cards  # discarded face up
    forfeited: bool  # a last tower went to the scrapyard


class Reshuffled(NamedTuple):
    cards: int


class Ended(NamedTuple):
    survivor: int | None
    pips: int


class Board(NamedTuple):
    """Everything that all can see, or have seen."""

    setup: Setup
    turn: int  # from 1
    active: int | None  # whose turn it is; None when the game is over
    tasks: tuple[Task, ...]  # what is left of the turn; empty at its start
    towers: tuple[Towers, ...]  # by seat
    scrapyard: Scrapyard
    points: tuple[int, ...]  # for toppling towers
    discards: Cards
    pile_size: int
    reshuffles: int
    # Discards are public, so anyone can track which shuffle each card was last in, and so
    # which shuffles the cards of each hand came from: as if every shuffle had its own card back.
    back_of: Mapping[Card, int]
    backs: tuple[tuple[int, ...], ...]  # by seat, rising
    recent: tuple[Hit | Blocked, ...]  # from the latest turn that was more than a plain draw

    @property
    def task(self) -> Task | None:
        return self.tasks[0] if self.tasks else None

    @property
    def attack(self) -> Attack | None:
        """One that has been declared and has not yet been blocked or landed."""
        return next((task for task in self.tasks if isinstance(task, Attack)), None)

    @property
    def awaited(self) -> int | None:
        if not self.tasks:
            return self.active
        task = self.tasks[0]
        return task.owner if isinstance(task, Attack) else task.seat

    @property
    def tens(self) -> bool:
        return bool(self.setup.options["tens"])

    @property
    def scores(self) -> tuple[int, ...]:
        if self.active is not None:
            return self.points
        return tuple(points + self.pips(seat) for seat, points in enumerate(self.points))

    @property
    def winner(self) -> int | None:
        """Nobody wins a tie for first place."""
        scores = self.scores
        return scores.index(max(scores)) if self.active is None and scores.count(max(scores)) == 1 else None

    def is_in(self, seat: int) -> bool:
        return self.pips(seat) > 0

    def owed(self, seat: int, tower: int) -> int:
        """The size of the pyramid that is about to go back on a tower, or 0."""
        task = self.task
        return task.size if isinstance(task, Change) and (task.owner, task.tower) == (seat, tower) else 0

    def height(self, seat: int, tower: int) -> int:
        """In pips. A tower that waits for change may have no pyramid, yet it has not fallen."""
        return pips(self.towers[seat][tower]) + self.owed(seat, tower)

    def pips(self, seat: int) -> int:
        return sum(self.height(seat, tower) for tower in range(len(self.towers[seat])))

    def hand_size(self, seat: int) -> int:
        return len(self.backs[seat])

    def damage(self, attack: Attack) -> Damage:
        """What an attack does to its target if it lands."""
        return damaged(self.towers[attack.owner][attack.tower], DAMAGE[attack.card])


class State(NamedTuple):
    board: Board
    hands: tuple[Cards, ...]
    pile: Cards
    dealer: Dealer


class View(NamedTuple):
    board: Board
    seat: int | None
    hand: Cards


def deck(setup: Setup) -> Cards:
    wanted = {PAWN: setup.options["pawns"], COURT: setup.options["courts"]}
    return tuple(card for card in DECK if wanted.get(card.rank, True))
