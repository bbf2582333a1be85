"""Holidays, missed moves and long silences: when a game waits, and when the stand-in keeps a seat."""

from dataclasses import replace

from bot.limits import Refusal
from bot.play.model.seat import MISSES, Seat
from bot.play.model.table import Moment, Table
from bot.times import DAY
from render.language import tr

HOLIDAY = 14 * DAY  # the longest, in all, that one game waits for one person who is away
SILENCE = 14 * DAY  # with no clock, after which a player is reminded, and counts as missing


def is_away(seat: Seat, moment: Moment) -> bool:
    return bool(seat.person) and not seat.is_back and moment.prefs(seat).is_away(moment.now)


def _still_playing(table: Table, moment: Moment) -> list[Seat]:
    return [seat for seat in table.seats if seat.has_player and not is_away(seat, moment)]


def holiday_began(seat: Seat, moment: Moment) -> float:
    """Coming back starts a fresh clock, so the time already spent on a clock counts as holiday."""
    return seat.wait.since if seat.wait and (seat.wait.away or seat.wait.deadline) else moment.now


def holiday_ends(seat: Seat, moment: Moment) -> float:
    """When the game will have waited its longest."""
    return holiday_began(seat, moment) + HOLIDAY - seat.holiday


def charged(seat: Seat, moment: Moment) -> Seat:
    """With a wait that was a holiday ended, and counted."""
    return replace(seat, holiday=seat.holiday + moment.now - holiday_began(seat, moment), wait=None)


def someone_is_back(table: Table, moment: Moment) -> bool:
    """Whether a holiday has run out since the table's clocks were last set."""
    returns = (moment.prefs(seat).away_until for seat in table.seats if seat.person)
    return any(at and table.times.act_at and table.times.act_at <= at <= moment.now for at in returns)


def is_held(table: Table, seat: Seat, moment: Moment) -> bool:
    """Whether the stand-in keeps this person's seat. With nobody left to play against, the game waits."""
    if seat.person and seat.misses >= MISSES:
        return True
    if not is_away(seat, moment) or not (others := _still_playing(table, moment)):
        return False
    is_chosen = not table.origin.is_arranged and all(other.goes_on for other in others)
    return is_chosen or holiday_ends(seat, moment) <= moment.now


def on_holiday(table: Table) -> list[int]:
    """The seats that the game is waiting for while they are away."""
    waits = enumerate(seat.wait for seat in table.seats)
    return [number for number, wait in waits if wait and wait.away and not wait.move_at]


def missing(table: Table) -> list[int]:
    """The seats that a game with no clock has waited for until their reminder, and still does."""
    if table.pace.timing.move or table.posting.paused_at or table.origin.is_private:
        return []
    waits = enumerate(seat.wait if seat.person else None for seat in table.seats)
    return [number for number, wait in waits if wait and not (wait.remind_at or wait.move_at or wait.away)]


def is_counted(table: Table, number: int) -> bool:
    """Whether a seat's player has a say, which those who have stopped playing don't."""
    return table.seats[number].has_player and number not in missing(table)


def may_hand_over(table: Table, number: int) -> bool:
    """Whether this seat's player can give the missing players' seats to the stand-in."""
    return bool(missing(table)) and is_counted(table, number)


def is_kept_waiting(table: Table, seat: Seat, moment: Moment) -> bool:
    return bool(on_holiday(table)) and seat in _still_playing(table, moment) and not seat.goes_on


def may_go_on(table: Table, seat: Seat, moment: Moment) -> bool:
    """Not where the stand-in's moves would cost someone a game that they didn't choose to play."""
    return is_kept_waiting(table, seat, moment) and not table.origin.is_arranged


def go_on(table: Table, user: int, moment: Moment) -> Table:
    """One player's choice of the stand-in over waiting. For someone who is missing, one is enough."""
    number = table.seat_of(user)
    if may_hand_over(table, number):
        for absent in missing(table):
            table = table.edit_seat(absent, misses=MISSES)
        return table.changed()
    if table.origin.is_arranged:
        raise Refusal(table.origin.no_stand_in())
    if not may_go_on(table, table.seats[number], moment):
        raise Refusal(tr("That is already chosen, or the game isn't waiting for someone who is absent."))
    return table.edit_seat(number, goes_on=True).changed()


def left_again(table: Table, number: int) -> Table:
    """A new holiday is a new choice for everyone."""
    table = table.edit_seat(number, is_back=False)
    return replace(table, seats=tuple(replace(seat, goes_on=False) for seat in table.seats))
