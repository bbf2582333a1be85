"""A standing challenge, and who is best matched with whom."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.chat.prefs import Prefs
from bot.play.model import lobby, starting
from bot.play.model.pace import Pace
from bot.play.model.seat import Seat
from bot.play.model.table import Moment, Table
from bot.times import DAY, MINUTE
from rules.game import AnyGame

AUTOJOIN = "autojoin"  # a kind of alert
MOST = 3  # games of one kind
IDLE = 14 * DAY  # without a tap, after which someone counts as gone
LATELY = 14 * DAY
LOOK_EVERY = 30 * MINUTE
# Between two new games in a server, so that there is never a wave. It is also the time to undo a stray tap.
GAP = 2 * MINUTE
_MEETING = 200  # the gap in rating that is as bad as having met once lately


class Pause(StrEnum):
    """Why it seats someone no more. The values are stored, and are its alerts' topics."""

    HOLIDAY = "on holiday"  # the only one that ends by itself
    SEAT_LOST = "seat lost"
    IDLE = "idle"
    LEFT = "left server"
    NO_CHANNEL = "no channel"


class Autojoin(NamedTuple):
    user: int
    guild: int
    game: str
    channel: int
    games: int
    tapped_at: float
    seated_at: float  # or when they asked
    unanswered: int = 0  # games started since their last tap
    paused_for: Pause | None = None
    id: int | None = None  # until it is stored


def pause_due(each: Autojoin, prefs: Prefs, now: float) -> Pause | None:
    """For one that is running, or waiting out a holiday."""
    if prefs.is_away(now):
        return Pause.HOLIDAY
    return Pause.IDLE if not each.paused_for and now - each.tapped_at >= IDLE else None


def back_from_holiday(each: Autojoin, now: float) -> Autojoin:
    """It starts one game, and the rest once they have tapped."""
    return each._replace(paused_for=None, tapped_at=now, unanswered=max(each.unanswered, each.games - 1))


def has_room(each: Autojoin, playing: int, prefs: Prefs, now: float) -> bool:
    """However its games end, someone who has gone gets one round of them at most."""
    is_here = not (each.paused_for or prefs.is_away(now) or prefs.is_quiet(now))
    return is_here and each.seated_at + GAP <= now and max(playing, each.unanswered) < each.games


def best_first(
    own: Autojoin, others: Iterable[Autojoin], met: Counter[int], ratings: Mapping[int, int]
) -> list[Autojoin]:
    """Those whom they have met least lately, and who are nearest in rating."""

    def cost(other: Autojoin) -> int:
        return _MEETING * met[other.user] + abs(ratings[own.user] - ratings[other.user])

    return sorted(others, key=cost)


def pace_in(server_pace: Pace) -> Pace:
    """A live game would be lost before someone who isn't looking had heard of it."""
    return Pace.DAILY if server_pace is Pace.LIVE else server_pace


def is_offered(game: AnyGame) -> bool:
    return lobby.SMALLEST in game.players


def started(table: Table, players: Sequence[Seat], moment: Moment) -> Table:
    """From an empty lobby. No tap is about to post it."""
    users = [seat.user or 0 for seat in players]
    for user, seat in zip(users, players, strict=True):
        table = lobby.join(table, user, seat.name, seat.username)
    return starting.start(table.edit_posting(not_before=0), users[0], moment)
