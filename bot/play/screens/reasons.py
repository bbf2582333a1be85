"""Stored choices and reasons, in words."""

from functools import partial

from bot.limits import RATED_MEETINGS
from bot.play.model.abandoned import CUT_OFF, UNTOUCHED, closing_for
from bot.play.model.pace import Pace
from bot.play.model.table import Closed, Table, Unrated
from bot.text import duration
from bot.times import DAY
from render.language import BLANK, Lazy, lazy, lazyc, tr
from rules.computer import Level

LEVELS = {
    Level.EASY: lazyc("level", "easy"),
    Level.NORMAL: lazyc("level", "normal"),
    Level.STRONG: lazyc("level", "strong"),
    Level.HARD: lazyc("level", "hard"),
}
PACE_NAMES = {
    Pace.LIVE: lazyc("pace", "live"),
    Pace.HOURS: lazyc("pace", "hours"),
    Pace.DAILY: lazyc("pace", "daily"),
    Pace.RELAXED: lazyc("pace", "relaxed"),
}
MOVE_TIMES = {
    pace: lazy("{time} a move", time=Lazy(partial(duration, move)))
    if (move := pace.timing.move)
    else lazy("no clock")
    for pace in Pace
}
PACES = MOVE_TIMES | {
    pace: lazy("{pace} pace: {move_time}", pace=name, move_time=MOVE_TIMES[pace])
    for pace, name in PACE_NAMES.items()
}
_CLOSED = {
    Closed.LOBBY_CANCELLED: lazy("This lobby was cancelled."),
    Closed.LOBBY_EXPIRED: lazy("This lobby expired."),
    Closed.EVERYONE_LEFT: lazy("Everyone has left, so this game is closed. It isn't rated."),
    Closed.GIVEN_UP: lazy("This deal was given up."),
    Closed.BY_PLAYERS: lazy("The players cancelled this game. It isn't rated."),
    Closed.BY_MANAGER: lazy("A server manager cancelled this game. It isn't rated."),
    Closed.NO_REPLAY: lazy("This game's moves no longer replay, so it was set aside. It isn't rated."),
    Closed.UNTOUCHED: lazy(
        "Nobody moved for {days} days, so this game is closed. It isn't rated.", days=UNTOUCHED // DAY
    ),
    Closed.CUT_OFF: lazy(
        "I couldn't post this game for {days} days, so it is closed. It isn't rated.", days=CUT_OFF // DAY
    ),
    Closed.VOIDED: lazy("A server manager voided this game's result. It no longer counts."),
}
_CLOSING = {
    Closed.UNTOUCHED: lazy("unless someone moves"),
    Closed.CUT_OFF: lazy("as I can't post in its channel. In its server, /games can post it in another"),
    Closed.NO_REPLAY: lazy("unless its moves replay again"),
}
UNRATED = {
    Unrated.SOLITAIRE: BLANK,  # nobody expects it to be
    Unrated.COMPUTER: lazy("Games with a computer aren't rated."),
    Unrated.ENDED_EARLY: lazy("This game ended in its first moves, so it isn't rated."),
    Unrated.PLAYED_OUT: lazy("That was most of the game, so it isn't rated."),
    Unrated.BY_CHOICE: lazy("This was an unrated game."),
    Unrated.SAME_OPPONENTS: (
        lazy(
            "Not rated: these opponents have had {most} rated games of this in the past week.",
            most=RATED_MEETINGS,
        )
    ),
}


def why_closed(table: Table) -> str:
    if table.closed_for in (Closed.RAN_OUT, Closed.UNREACHED):
        return table.origin.ran_out()
    return _CLOSED[table.closed_for]() if table.closed_for else ""


def why_closing(table: Table) -> str:
    """The end of a sentence."""
    if closing_for(table) is Closed.CUT_OFF and table.posting.is_blocked:
        return tr("as AutoMod blocks its table. A moderator can exempt my role")
    return _CLOSING[closing_for(table)]()
