"""Stored choices and reasons, in words."""

from bot.limits import RATED_MEETINGS
from bot.play.model.abandoned import CUT_OFF, UNTOUCHED, closing_for
from bot.play.model.pace import Pace
from bot.play.model.table import Closed, Table, Unrated
from bot.text import duration
from bot.times import DAY

MOVE_TIMES = {pace: f"{duration(move)} a move" if (move := pace.timing.move) else "no clock" for pace in Pace}
PACES = {pace: f"{pace} pace: {words}" if pace.timing.move else words for pace, words in MOVE_TIMES.items()}
_CLOSED = {
    Closed.LOBBY_CANCELLED: "This lobby was cancelled.",
    Closed.LOBBY_EXPIRED: "This lobby expired.",
    Closed.EVERYONE_LEFT: "Everyone has left, so this game is closed. It isn't rated.",
    Closed.GIVEN_UP: "This deal was given up.",
    Closed.BY_PLAYERS: "The players cancelled this game. It isn't rated.",
    Closed.BY_MANAGER: "A server manager cancelled this game. It isn't rated.",
    Closed.NO_REPLAY: "This game's moves no longer replay, so it was set aside. It isn't rated.",
    Closed.UNTOUCHED: f"Nobody moved for {UNTOUCHED // DAY} days, so this game is closed. It isn't rated.",
    Closed.CUT_OFF: f"I couldn't post this game for {CUT_OFF // DAY} days, so it is closed. It isn't rated.",
    Closed.VOIDED: "A server manager voided this game's result. It no longer counts.",
}
_CLOSING = {
    Closed.UNTOUCHED: "unless someone moves",
    Closed.CUT_OFF: "as I can't post in its channel. In its server, /games can post it in another",
    Closed.NO_REPLAY: "unless its moves replay again",
}
UNRATED = {
    Unrated.SOLITAIRE: "",  # nobody expects it to be
    Unrated.COMPUTER: "Games with a computer aren't rated.",
    Unrated.ENDED_EARLY: "This game ended in its first moves, so it isn't rated.",
    Unrated.PLAYED_OUT: "That was most of the game, so it isn't rated.",
    Unrated.BY_CHOICE: "This was an unrated game.",
    Unrated.SAME_OPPONENTS: (
        f"Not rated: these opponents have had {RATED_MEETINGS} rated games of this in the past week."
    ),
}


def why_closed(table: Table) -> str:
    if table.closed_for in (Closed.RAN_OUT, Closed.UNREACHED):
        return table.origin.ran_out
    return _CLOSED[table.closed_for] if table.closed_for else ""


def why_closing(table: Table) -> str:
    """The end of a sentence."""
    if closing_for(table) is Closed.CUT_OFF and table.posting.is_blocked:
        return "as AutoMod blocks its table. A moderator can exempt my role"
    return _CLOSING[closing_for(table)]
