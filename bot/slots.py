"""Where one feature shows something on another's screen, with neither knowing the other."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.play.screens.standings import Placing
from bot.store.database import Session


class MonthlyBoard(NamedTuple):
    """Beside the ratings in /leaderboard, and among each month's champions."""

    title: str
    columns: Sequence[str]
    footnote: str
    if_empty: Callable[[str], str]  # given a game to suggest
    placings: Callable[[int, str, str], Awaitable[list[Placing]]]  # given a server, a game or "", and a month
    first_month: Callable[[Session, int], Awaitable[str | None]]  # that a server has one for
    open_until: Callable[[Session, int, str], Awaitable[float | None]]  # while days before this may change


class PostSetting(NamedTuple):
    """How /server-settings offers a kind of post."""

    about: str  # its option
    label: str  # before its channel
    stop: str  # its button


@dataclass
class Slots:
    """Each is filled by a feature that comes earlier in the list than the one that shows it."""

    boards: dict[str, MonthlyBoard] = field(default_factory=dict)  # by their word in a control
    posts: dict[str, PostSetting] = field(default_factory=dict)  # by kind
    # For /stats: given a server and a user, a line for each game in which they have one.
    honours: list[Callable[[Session, int, int], Awaitable[dict[str, str]]]] = field(default_factory=list)
    # The same for a user's own eyes, wherever they ask.
    progress: list[Callable[[Session, int], Awaitable[dict[str, str]]]] = field(default_factory=list)
    commands: list[str] = field(default_factory=lambda: ["`/games`"])  # for /help, as it names them
