"""A seat at a table, with its clock and plans, and the invitation that holds one."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from render.language import ENGLISH, in_language, lazyc
from rules.computer import Level
from rules.planner import Plan

MISSES = 2  # in a row, after which the stand-in keeps the seat
# Alone, and before a letter. They are stored in English.
_COMPUTERS = {
    Level.EASY: (lazyc("computer", "Easy"), lazyc("computer, before a letter", "Easy")),
    Level.NORMAL: (lazyc("computer", "Normal"), lazyc("computer, before a letter", "Norm")),
    Level.STRONG: (lazyc("computer", "Strong"), lazyc("computer, before a letter", "Str")),
    Level.HARD: (lazyc("computer", "Hard"), lazyc("computer, before a letter", "Hard")),
}
_STORED = {in_language(ENGLISH, name): name for name, _ in _COMPUTERS.values()}
_STORED_SHORT = {in_language(ENGLISH, name): name for _, name in _COMPUTERS.values()}


def computer_name(level: Level, letter: str) -> str:
    """To be stored. With a letter it is shortened, to fit a third of a picture."""
    name, short = (in_language(ENGLISH, each) for each in _COMPUTERS[level])
    return f"{short} {letter}" if letter else name


def computer_in_words(stored: str) -> str:
    word, _, letter = stored.partition(" ")
    names = _STORED_SHORT if letter else _STORED
    return f"{names.get(word, word)} {letter}".strip()


class Answer(StrEnum):
    """What became of an invitation. The values are stored."""

    AWAITED = "awaited"
    JOINED = "joined"
    DECLINED = "declined"
    REMOVED = "removed"  # by the host


class Invitation(NamedTuple):
    user: int
    name: str
    sent_at: float | None  # None: they came uninvited, and were removed
    answer: Answer = Answer.AWAITED
    is_rematch: bool = False
    username: str = ""


class Wait(NamedTuple):
    """The clock of a seat that is awaited. A time is None when there is nothing, or no more, to do."""

    since: float
    deadline: float | None = None
    ping_at: float | None = None
    remind_at: float | None = None
    move_at: float | None = None  # when a computer or a plan moves for the seat
    away: bool = False  # the game is waiting out a holiday, with no clock
    is_uncalled: bool = False  # their alert couldn't be sent, so their clock hasn't started


class Look(NamedTuple):
    """When a player last answered a plan question on a board."""

    board: int
    moves: int
    before: int = 0  # news from here stays up for this visit, as the tap may have been on an old panel
    is_this_visit: bool = True

    @property
    def has_read(self) -> int:
        return self.before if self.is_this_visit else self.moves


class Dropped(NamedTuple):
    """Why a plan was dropped, until its player next answers on that board."""

    board: int
    why: str


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    user: int | None = None  # None: a computer, or someone who asked to be forgotten
    username: str = ""  # for pictures, where the font can't draw the name
    alias: int | None = None  # below zero: what the results of someone who was forgotten are kept under
    level: Level | None = None  # set when a computer has the seat for good
    team: int | None = None  # as chosen in the lobby
    resigned: int = 0  # 1 for the first to resign, 2 for the second
    misses: int = 0  # deadlines in a row
    cancels: bool = False
    continued_at: int = 0  # how many moves had been made when they last pressed Continue
    holiday: float = 0  # seconds that the game has waited for them while they were away
    goes_on: bool = False  # would rather play the stand-in than wait for those who are away
    is_back: bool = False  # in this game, though their holiday goes on in the others
    wait: Wait | None = None
    plans: tuple[Plan, ...] = field(default=(), repr=False)
    dropped: tuple[Dropped, ...] = field(default=(), repr=False)
    looks: tuple[Look, ...] = field(default=(), repr=False)

    @property
    def shown_name(self) -> str:
        return computer_in_words(self.name) if self.level and not self.owner else self.name

    @property
    def person(self) -> int | None:
        """The user who plays this seat now."""
        return None if self.level else self.user

    @property
    def has_player(self) -> bool:
        """False once a computer or the stand-in keeps it."""
        return bool(self.person) and self.misses < MISSES

    @property
    def owner(self) -> int | None:
        """Whose result this seat's is. None for a computer's."""
        return self.user or self.alias
