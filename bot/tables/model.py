"""A game as the bot keeps it. Every change makes a new value."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.limits import Refusal
from bot.tables.prefs import DAY, HOUR, MINUTE, Prefs
from rules.game import AnyGame, Move, replaced
from rules.planner import Plan
from rules.position import Position
from rules.record import Record
from rules.registry import ruleset

LOBBY, PLAYING, FINISHED, CLOSED = "lobby", "playing", "finished", "closed"
# Who made a move.
PLAYER, PLANNED, FORCED, COMPUTER, STAND_IN = "player", "plan", "forced", "computer", "stand-in"


class Pace(NamedTuple):
    words: str
    allowance: float | None  # for one move
    usual: float  # a guess at a real wait, for the lobby's estimate
    lobby: float  # how long a lobby stays open
    nudge: float  # the cooldown


LIVE, DEFAULT_PACE, NO_CLOCK = "live", "daily", "none"
PACES = {
    LIVE: Pace("live pace: 2 minutes a move", 2 * MINUTE, 25, HOUR, MINUTE),
    "hours": Pace("hours pace: 4 hours a move", 4 * HOUR, HOUR, DAY, HOUR),
    DEFAULT_PACE: Pace("daily pace: 24 hours a move", DAY, 6 * HOUR, 2 * DAY, 6 * HOUR),
    "relaxed": Pace("relaxed pace: 3 days a move", 3 * DAY, 18 * HOUR, 4 * DAY, DAY),
    NO_CLOCK: Pace("no clock", None, 0, 4 * DAY, DAY),
}


class Wait(NamedTuple):
    """The clock of a seat that is awaited. A time is None when there is nothing, or no more, to do."""

    since: float
    deadline: float | None = None
    ping_at: float | None = None
    remind_at: float | None = None
    move_at: float | None = None  # when a computer or a plan moves for the seat


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    user: int | None = None  # None: a computer, or someone who asked to be forgotten
    level: str | None = None  # set when a computer has the seat for good
    team: int | None = None  # as chosen in the lobby
    resigned: int = 0  # 1 for the first to resign, 2 for the second
    misses: int = 0  # deadlines in a row
    cancels: bool = False
    wait: Wait | None = None
    plans: tuple[Plan, ...] = field(default=(), repr=False)

    @property
    def person(self) -> int | None:
        """The user who plays this seat now."""
        return None if self.level else self.user


class Entry(NamedTuple):
    seat: int
    move: Move
    by: str
    seconds: float | None  # how long the seat was awaited


class Result(NamedTuple):
    seat: int
    score: int
    place: int
    won: bool
    rating_before: int | None = None  # None in an unrated game
    rating_after: int | None = None


@dataclass(frozen=True, slots=True)
class Posting:
    """Where the table's message is, and whether it has caught up."""

    channel: int | None  # None: played privately, with no table
    message: int | None = None
    shown: int = 0  # the version that the message shows
    afresh: bool = False  # post a new message rather than edit
    wants_thread: bool = False
    old_channel: int | None = None  # a replaced message that is still to be deleted
    old_message: int | None = None
    not_before: float = 0
    failures: int = 0
    paused_at: float | None = None  # since when posting has failed; clocks stand still meanwhile


@dataclass(frozen=True, slots=True, repr=False)
class Table:
    id: int
    guild: int
    host: int | None
    game: str
    revision: int
    options: Mapping[str, int]
    hints: bool
    pace: str
    created_at: float
    posting: Posting
    seats: tuple[Seat, ...] = ()
    status: str = LOBBY
    note: str = ""  # why it was closed, or why it is unrated
    version: int = 1  # rises with every change that the table's message shows
    seed: str = ""
    day: str | None = None  # of a daily deal
    nudged_at: float | None = None
    rematch: int | None = None
    downtime: float = 0  # how much of the bot's total downtime the clocks have been given back
    act_at: float | None = None  # when a move or an expiry is next due
    post_at: float | None = None  # when a message is next due
    log: tuple[Entry, ...] = ()
    results: tuple[Result, ...] = ()
    replayed: Position | None = field(default=None, compare=False)

    @property
    def rules(self) -> AnyGame:
        return ruleset(self.game, self.revision).game

    @property
    def position(self) -> Position:
        assert self.replayed is not None, "only a game that has been dealt has a position"
        return self.replayed

    @property
    def is_open(self) -> bool:
        return self.status in (LOBBY, PLAYING)

    @property
    def waiting(self) -> tuple[int, ...]:
        return self.position.waiting if self.status == PLAYING else ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def people(self) -> dict[int, int]:
        """The seat of each user who is still playing."""
        return {seat.person: number for number, seat in enumerate(self.seats) if seat.person}

    def record(self) -> Record:
        moves = tuple(f"{entry.seat} {entry.move}" for entry in self.log)
        return Record(self.game, len(self.seats), self.seed, moves, self.options, self.revision)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=replaced(self.seats, number, seat))

    def changed(self) -> "Table":
        return replace(self, version=self.version + 1)

    def closed(self, note: str) -> "Table":
        return replace(self, status=CLOSED, note=note).changed()

    def seat_of(self, user: int) -> int:
        """The seat that a user plays in a running game, or a Refusal that says why there is none."""
        if self.status != PLAYING:
            raise Refusal("This game hasn't started yet." if self.status == LOBBY else "This game is over.")
        if user in self.people:
            return self.people[user]
        if any(seat.user == user for seat in self.seats):
            raise Refusal("You resigned from this game, and a computer has your seat.")
        raise Refusal(f"You're not playing in this game. Start your own with `/{self.game} start`.")


@dataclass(frozen=True, slots=True)
class Moment:
    """What a change may depend on besides the table."""

    now: float
    settings: Mapping[int, Prefs] = field(default_factory=dict)
    present: Collection[int] = ()  # users who have this game in front of them

    def prefs(self, seat: Seat) -> Prefs:
        return self.settings.get(seat.user or 0) or Prefs()


Change = Callable[[Table, Moment], Table]
