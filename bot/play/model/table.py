"""A game as the bot keeps it. Every change makes a new value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from bot.chat.prefs import Prefs
from bot.games.presenter import Presenter
from bot.games.registry import PRESENTERS
from bot.limits import Refusal
from bot.play.model.origins import Alone, Origin
from bot.play.model.pace import Pace
from bot.play.model.seat import Answer, Invitation, Seat
from bot.store.ids import number_of
from bot.text import told_apart
from bot.times import MINUTE
from render.language import Lazy, lazy, tr
from rules.game import AnyGame, Move, replaced
from rules.position import Position
from rules.record import Record
from rules.registry import GAMES, ruleset

SUSPENDED = lazy(
    "This game is suspended, as I can't replay its moves. It goes on, with fresh clocks, once whoever runs "
    "me has mended that."
)
NOT_SHOWN = lazy("This game's moves no longer replay, so it can't be shown. Its result still stands.")
DIRECT = 0  # in place of a server, for a game that was begun in a direct message
_PRESENT = 3 * MINUTE  # after a tap, a player still counts as being at the table


# The values of these enums are stored, so they never change.
class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"  # with a result
    CLOSED = "closed"  # without one


class Closed(StrEnum):
    """Why a game ended without a result."""

    LOBBY_CANCELLED = "lobby cancelled"
    LOBBY_EXPIRED = "lobby expired"
    RAN_OUT = "day ended"
    EVERYONE_LEFT = "everyone left"
    GIVEN_UP = "given up"
    BY_PLAYERS = "by players"
    BY_MANAGER = "by manager"
    NO_REPLAY = "no replay"
    UNTOUCHED = "untouched"
    CUT_OFF = "cut off"  # from its channel
    UNREACHED = "unreached"  # its time ran out before one of its players could be called
    VOIDED = "voided"  # it had a result, until a manager struck that out


class Unrated(StrEnum):
    """Why a result moved no rating."""

    SOLITAIRE = "solitaire"
    COMPUTER = "computer"
    ENDED_EARLY = "ended early"
    SAME_OPPONENTS = "same opponents"
    BY_CHOICE = "by choice"
    PLAYED_OUT = "played out"


class MadeBy(StrEnum):
    PLAYER = "player"
    PLAN = "plan"
    FORCED = "forced"
    COMPUTER = "computer"
    STAND_IN = "stand-in"
    TIME_UP = "time up"  # by a computer, to finish a game whose time was up


class Entry(NamedTuple):
    seat: int
    move: Move
    by: MadeBy
    seconds: float | None  # how long the seat was awaited


class Result(NamedTuple):
    seat: int
    score: int
    place: int
    won: bool
    rating_before: int | None = None  # None in an unrated game
    rating_after: int | None = None
    took_part: bool = True  # they played most of a game themselves
    best_before: int | None = None  # in a solitaire, the player's best winning score until then


class Posting(NamedTuple):
    """Where the table's message is, and whether it has caught up."""

    channel: int | None  # None: played privately, with no table
    message: int | None = None
    is_wanted: bool = True  # False: the channel is only for alerts, until a player posts the table
    shown: int = 0  # the version that the message shows
    shows_end: bool = False  # from then on it is only edited, and never posted again
    afresh: bool = False  # post a new message rather than edit
    wants_thread: bool = False
    parent: int | None = None  # the channel in which the bot made the game's thread
    signpost: int | None = None  # the message there: a link, or in the end the result
    old_channel: int | None = None  # a replaced message that is still to be deleted
    old_message: int | None = None
    not_before: float = 0
    failures: int = 0
    paused_at: float | None = None  # since when posting has failed; clocks stand still meanwhile
    is_blocked: bool = False  # by the server's AutoMod, at the last try

    @property
    def has_table(self) -> bool:
        return self.channel is not None and self.is_wanted


class Terms(NamedTuple):
    """What is played, as chosen in the lobby."""

    game: str
    revision: int
    pace: Pace
    options: Mapping[str, int] = {}
    hints: bool = True
    is_at_once_by_default: bool = False  # nobody chose that option, so it gives way


class Guests(NamedTuple):
    invitations: tuple[Invitation, ...] = ()
    invite_only: bool = False


@dataclass(frozen=True, slots=True, repr=False)
class Deal:
    """The game itself, which is secret."""

    seed: str = ""
    computer_seed: str = ""  # if set, computers answer the same moves in the same way
    is_suspended: bool = False  # its players have been told that it doesn't replay
    log: tuple[Entry, ...] = ()
    position: Position | None = field(default=None, compare=False)
    damage: str = ""  # what is stored of it but can't be read


class Times(NamedTuple):
    created_at: float
    touched_at: float | None = None  # its deal or its last move, plus any downtime since
    closes_at: float | None = None  # once its players have been warned that it is abandoned
    nudged_at: float | None = None
    act_at: float | None = None  # when a move, a ping or an expiry is next due
    post_at: float | None = None  # when the table's message is next due
    downtime: float = 0  # how much of the bot's total downtime the clocks have been given back


@dataclass(frozen=True, slots=True, repr=False, kw_only=True)
class Table:
    id: int = 0  # until it is stored
    guild: int
    host: int | None
    origin: Origin = field(default_factory=Origin)
    status: Status = Status.LOBBY
    closed_for: Closed | None = None
    unrated: Unrated | None = None
    version: int = 1  # rises with every change that the table's message shows
    terms: Terms
    times: Times
    posting: Posting
    guests: Guests = field(default_factory=Guests)
    deal: Deal = field(default_factory=Deal)
    seats: tuple[Seat, ...] = ()
    results: tuple[Result, ...] = ()

    @property
    def rules(self) -> AnyGame:
        return ruleset(self.terms.game, self.terms.revision).game

    @property
    def presenter(self) -> Presenter:
        return PRESENTERS[self.game]

    @property
    def game(self) -> str:
        return self.terms.game

    @property
    def pace(self) -> Pace:
        return self.terms.pace

    @property
    def log(self) -> tuple[Entry, ...]:
        return self.deal.log

    @property
    def number(self) -> int:
        return number_of(self.id)

    @property
    def title(self) -> str:
        return GAMES[self.game].title

    @property
    def short_title(self) -> str:
        return GAMES[self.game].short_title

    @property
    def title_with_origin(self) -> str:
        return self.origin.title(game=self.short_title)

    @property
    def position(self) -> Position:
        assert self.deal.position is not None, "only a game that has been dealt has a position"
        return self.deal.position

    @property
    def is_lobby(self) -> bool:
        return self.status is Status.LOBBY

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def is_dealt(self) -> bool:
        return bool(self.deal.seed)

    @property
    def is_broken(self) -> bool:
        """Whether its stored moves no longer replay."""
        return self.is_dealt and self.deal.position is None

    @property
    def is_solo(self) -> bool:
        """A solitaire or a private game: nobody else is ever kept waiting."""
        return self.is_dealt and (len(self.seats) == 1 or self.origin.is_private)

    @property
    def is_alone(self) -> bool:
        return self.origin.kind == Alone.kind

    @property
    def resigns_without_result(self) -> bool:
        return len(self.seats) == 1 or self.origin.is_one_attempt

    @property
    def needs_thread(self) -> bool:
        return self.posting.wants_thread and self.status is Status.PLAYING

    @property
    def waiting(self) -> tuple[int, ...]:
        return self.position.waiting if self.status is Status.PLAYING and self.deal.position else ()

    @property
    def names(self) -> tuple[str, ...]:
        """By seat, each unlike the others."""
        return self._all_names[: len(self.seats)]

    @property
    def guest_names(self) -> dict[int, str]:
        """By user, of those who were invited and aren't seated."""
        return dict(zip(self._unseated, self._all_names[len(self.seats) :], strict=True))

    @property
    def _unseated(self) -> dict[int, Invitation]:
        invitations = self.guests.invitations if self.is_lobby else ()
        return {each.user: each for each in invitations if each.user not in self.people}

    @property
    def _all_names(self) -> tuple[str, ...]:
        seated = [(each.shown_name, each.username) for each in self.seats]
        return told_apart([*seated, *((each.name, each.username) for each in self._unseated.values())])

    @property
    def people(self) -> dict[int, int]:
        """The seat of each user who is still playing."""
        return {seat.person: number for number, seat in enumerate(self.seats) if seat.person}

    @property
    def invited(self) -> dict[int, Invitation]:
        """Those for whom a seat is being held."""
        invitations = self.guests.invitations if self.is_lobby else ()
        return {each.user: each for each in invitations if each.answer is Answer.AWAITED}

    def record(self) -> Record:
        game, revision, _, options, *_ = self.terms
        moves = tuple(f"{entry.seat} {entry.move}" for entry in self.log)
        return Record(game, len(self.seats), self.deal.seed, moves, options=options, revision=revision)

    def replayed(self) -> "Table":
        """With the position that its moves lead to."""
        return self.edit_deal(position=self.record().replay())

    def edit_terms(self, **changes: Any) -> "Table":
        return replace(self, terms=self.terms._replace(**changes))

    def edit_times(self, **changes: Any) -> "Table":
        return replace(self, times=self.times._replace(**changes))

    def edit_posting(self, **changes: Any) -> "Table":
        return replace(self, posting=self.posting._replace(**changes))

    def edit_guests(self, **changes: Any) -> "Table":
        return replace(self, guests=self.guests._replace(**changes))

    def edit_deal(self, **changes: Any) -> "Table":
        return replace(self, deal=replace(self.deal, **changes))

    def edit_seat(self, number: int, **changes: Any) -> "Table":
        return self.with_seat(number, replace(self.seats[number], **changes))

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=replaced(self.seats, number, seat))

    def changed(self) -> "Table":
        return replace(self, version=self.version + 1)

    def closed(self, reason: Closed) -> "Table":
        return replace(self, status=Status.CLOSED, closed_for=reason).changed()

    def check_replays(self) -> None:
        """A game that was closed has nothing to show but why."""
        if self.is_broken and self.status is not Status.CLOSED:
            raise Refusal(SUSPENDED() if self.is_open else NOT_SHOWN())

    def seat_held_by(self, user: int) -> int | None:
        """Also after they have resigned."""
        return next((number for number, seat in enumerate(self.seats) if seat.user == user), None)

    def seat_of(self, user: int) -> int:
        """The seat that a user plays in a running game, or a Refusal that says why there is none."""
        if self.status is not Status.PLAYING:
            raise Refusal(tr("This game hasn't started yet.") if self.is_lobby else tr("This game is over."))
        self.check_replays()
        if user in self.people:
            return self.people[user]
        if self.seat_held_by(user) is not None:
            raise Refusal(tr("You resigned from this game, and a computer has your seat."))
        raise Refusal(
            tr("You're not playing in this game. Start your own with `/{game} start`.", game=self.game)
        )

    def own_seat(self, user: int) -> int:
        """As `seat_of`, but also once the game is over, when a player's panel shows how it ended."""
        self.check_replays()
        return self.people[user] if user in self.people and self.is_dealt else self.seat_of(user)


@dataclass(frozen=True, slots=True)
class Moment:
    """What a change or a screen may depend on besides the table."""

    now: float
    settings: Mapping[int, Prefs] = field(default_factory=dict)
    seen: Mapping[int, float] = field(default_factory=dict)  # when each user last tapped on this game
    offers: Mapping[str, Lazy] = field(
        default_factory=dict
    )  # features' buttons for a result: labels, by verb

    def is_present(self, user: int | None) -> bool:
        return self.now - self.seen.get(user or 0, 0) < _PRESENT

    def watches_until(self, user: int | None) -> float:
        """After this they may have put their phone away."""
        return self.seen.get(user or 0, 0) + MINUTE

    def prefs(self, seat: Seat) -> Prefs:
        return self.settings.get(seat.user or 0) or Prefs()


Change = Callable[[Table, Moment], Table]
