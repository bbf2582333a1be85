"""The interface that every game implements: pure functions over immutable values."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules.dealer import Dealer
from rules.errors import BadSetup, IllegalMove, MalformedMove, quoted

S = TypeVar("S")  # a state: everything, secrets included
V = TypeVar("V")  # a view: what one seat, or a spectator, knows
T = TypeVar("T")

Move = str  # in record notation, without the seat: "place 5YK d4"
Event = object  # public data on what a move did; each game has its own kinds
Events = tuple[Event, ...]
Options = Mapping[str, int]  # switches are bools
AT_ONCE = "at_once"  # the option to play every round side by side, as boards


class Option(NamedTuple):
    name: str
    summary: str
    default: int | None = False  # None: the game works it out from the players and other options
    span: range | None = None  # None: a switch

    @property
    def unusual(self) -> int:
        """A value with which to try whether it suits a setup."""
        return self.span[-1] if self.span else not self.default


class Setup(NamedTuple):
    """What everyone knows before the deal. `options` has a value for every option that applies."""

    players: int
    options: Options
    revision: int = 1

    @property
    def at_once(self) -> bool:
        return bool(self.options.get(AT_ONCE))


class Outcome(NamedTuple):
    winners: tuple[int, ...]  # rising; empty when nobody wins

    @staticmethod
    def by_score(scores: Sequence[int]) -> "Outcome":
        return Outcome(tuple(seat for seat, score in enumerate(scores) if score == max(scores)))


class Game(ABC, Generic[S, V]):
    name: ClassVar[str]
    title: ClassVar[str]
    revision: ClassVar[int] = 1
    players: ClassVar[range]
    options: ClassVar[tuple[Option, ...]]
    notation: ClassVar[re.Pattern[str]]  # matches every well-written move, in lower case

    @property
    def short_title(self) -> str:
        """For buttons and lists."""
        return self.title

    @abstractmethod
    def start(self, setup: Setup, dealer: Dealer) -> S: ...

    def start_boards(self, setup: Setup, dealer: Dealer) -> tuple[S, ...]:
        """For a game that has `at_once`: each round as a game of its own, whose scores start at 0."""
        raise NotImplementedError

    @abstractmethod
    def waiting(self, state: S) -> tuple[int, ...]:
        """The seats that must move, rising. Empty exactly when the game is over."""

    @abstractmethod
    def view(self, state: S, seat: int | None) -> V:
        """What a seat knows; with None, what a spectator knows."""

    @abstractmethod
    def legal_moves(self, view: V) -> Sequence[Move]:
        """The viewer's moves. A seat that isn't awaited may have some too, such as changing a pick."""

    @abstractmethod
    def apply(self, state: S, seat: int, move: Move) -> tuple[S, Events]:
        """Carry out one of `legal_moves`, unchecked. `checked` vets a move from outside."""

    @abstractmethod
    def scores(self, state: S) -> tuple[int, ...]: ...

    @abstractmethod
    def is_forced(self, state: S, seat: int) -> bool:
        """Whether a spectator can tell that this waiting seat has exactly one move."""

    @abstractmethod
    def scored(self, event: Event) -> Sequence[tuple[int, int]]:
        """The seats that an event gave points to, and how many: the stuff of a "best single play"."""

    def outcome(self, state: S) -> Outcome | None:
        """None until the game is over. Unless a game says otherwise, the top scores share the win."""
        return None if self.waiting(state) else Outcome.by_score(self.scores(state))

    def standing(self, state: S) -> tuple[int, ...]:
        """The scores with what is counted only later, some of it secret: only for looking back."""
        return self.scores(state)

    def stopped(self, state: S) -> S:
        """As a game is scored if a resignation ends it here: with any points that are owed paid."""
        return state

    def teams(self, setup: Setup) -> tuple[tuple[int, ...], ...]:
        """The seats that win or lose together."""
        return tuple((seat,) for seat in range(setup.players))

    def settle(self, players: int, options: Options) -> Options:
        """Fill in the defaults that depend on the rest; raise BadSetup for a forbidden mix."""
        return options

    def setup(self, players: int, options: Mapping[str, Any]) -> Setup:
        """Check a choice of players and options, and fill in the defaults."""
        if players not in self.players:
            low, high = self.players[0], self.players[-1]
            if low == high:
                raise BadSetup(f"{self.title} is for exactly {low}, not {quoted(players)} players")
            raise BadSetup(
                "{game} is for {low} to {high} players, not {players}",
                game=self.title,
                low=low,
                high=high,
                players=quoted(players),
            )
        known = {option.name: option for option in self.options}
        for name, value in options.items():
            if name not in known:
                raise BadSetup(
                    "{game} has no option {option}; it has {options}",
                    game=self.title,
                    option=quoted(name),
                    options=", ".join(known),
                )
            span = known[name].span
            if span is None and not isinstance(value, bool):
                raise BadSetup(f"the option {name} must be true or false, not {quoted(value)}")
            if span is not None and (type(value) is not int or value not in span):
                raise BadSetup(
                    "the option {option} must be a whole number from {least} to {most}, not {value}",
                    option=name,
                    least=span[0],
                    most=span[-1],
                    value=quoted(value),
                )
        defaults = {option.name: option.default for option in self.options if option.default is not None}
        return Setup(players, self.settle(players, {**defaults, **options}), self.revision)

    def checked(self, state: S, seat: int, text: str) -> Move:
        """The legal move that `text` spells, whatever its case and spacing."""
        legal = self.legal_moves(self.view(state, seat))
        if text in legal:
            return text
        plain = " ".join(text.lower().split())
        for move in legal:
            if move.lower() == plain:
                return move
        if not self.notation.fullmatch(plain):
            raise MalformedMove(f"it is not written like a move of {self.title}")
        waiting = self.waiting(state)
        if not waiting:
            raise IllegalMove("the game is already over")
        if seat not in waiting and not legal:
            raise IllegalMove(f"it is not seat {seat}'s turn; waiting for {', '.join(map(str, waiting))}")
        raise IllegalMove(f"it is not legal here; seat {seat} could play {legal[0]!r}, for example")


AnyGame = Game[Any, Any]


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
