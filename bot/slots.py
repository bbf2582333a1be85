"""Where one feature shows something on another's screen, with neither knowing the other."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.chat.parts import Button
from bot.play.screens.standings import Placing
from bot.store.database import Session
from render.language import Lazy


class MonthlyBoard(NamedTuple):
    """Beside the ratings in /leaderboard, and among each month's champions."""

    title: Lazy
    this_month: Lazy  # as a choice of the command's
    about: Lazy  # the command, once it has this board
    columns: Sequence[Lazy]
    footnote: Lazy
    if_empty: Lazy  # given a `command` to suggest
    placings: Callable[[int, str, str], Awaitable[list[Placing]]]  # given a server, a game or "", and a month
    first_month: Callable[[Session, int], Awaitable[str | None]]  # that a server has one for
    open_until: Callable[[Session, int, str], Awaitable[float | None]]  # while days before this may change


class PostSetting(NamedTuple):
    """How /server-settings offers a kind of post."""

    about: Lazy  # its option
    label: Lazy  # given its `channel`
    stop: Lazy  # its button


class WeekNote(NamedTuple):
    """What a feature has to say of a server's week."""

    played: str = ""  # as in "3 deals", if there were any
    line: str = ""
    button: Button | None = None  # a way to join in


@dataclass
class Slots:
    """Each is filled by a feature that comes earlier in the list than the one that shows it."""

    boards: dict[str, MonthlyBoard] = field(default_factory=dict)  # by their word in a control
    posts: dict[str, PostSetting] = field(default_factory=dict)  # by kind
    # For /stats: given a server and a user, a line for each game in which they have one.
    honours: list[Callable[[Session, int, int], Awaitable[dict[str, str]]]] = field(default_factory=list)
    # The same for a user's own eyes, wherever they ask.
    progress: list[Callable[[Session, int], Awaitable[dict[str, str]]]] = field(default_factory=list)
    # And given a server, the asker and another user, a line on how they have fared against each other.
    rivalries: list[Callable[[Session, int, int, int], Awaitable[str]]] = field(default_factory=list)
    # For the week's post: given a server, and when the week began.
    weeks: list[Callable[[int, float], Awaitable[WeekNote]]] = field(default_factory=list)
    # Posts that go wherever the first of `posts` does. Given the time, each says when it is first due.
    followers: dict[str, Callable[[float], float]] = field(default_factory=dict)
    commands: list[Lazy | str] = field(default_factory=lambda: ["`/games`"])  # for /help, as it names them
