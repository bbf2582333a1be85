"""The words and buttons that depend on where a game came from."""

from bot.screens.controls import control
from bot.screens.parts import Button
from bot.tables import play
from bot.tables.daily import margin
from bot.tables.model import MadeBy, Status, Table
from bot.tables.origins import DailyDeal, LeagueGame
from render.text import signed


def result_note(table: Table) -> str:
    if isinstance(table.origin, DailyDeal):
        return f"Against the best computer: **{signed(margin(table.position.scores))}**"
    if table.log and table.log[-1].by is MadeBy.TIME_UP:
        return "⏰ The season ended, so a computer played the rest for everyone."
    return ""


def onward(table: Table) -> Button:
    """What to do after the game."""
    match table.origin:
        case DailyDeal():
            return Button("The day's scores", control("daily", table.id), "primary")
        case LeagueGame(league):
            return Button("Standings", control("league", league, 0), "primary")
    return Button("Rematch", control("rematch", table.id), "primary")


def looking_back(table: Table) -> list[Button]:
    """Besides Replay and Review."""
    if isinstance(table.origin, DailyDeal):
        return [Button("Beside the best", control("beside", table.id))]
    return []


def resigning(table: Table, user: int) -> str:
    """What that would do."""
    if isinstance(table.origin, DailyDeal):
        return "This is your only attempt at this deal, and it ends with no score and no replay."
    if len(table.seats) == 1:
        return "This deal ends without a score."
    points = " You get no league points for it." if isinstance(table.origin, LeagueGame) else ""
    after = play.resign(table, user)
    if after.status is Status.FINISHED:
        return f"The game ends, and you lose it.{points}"
    if not play.has_players(after.seats):
        return "Nobody would be left playing, so the game ends without a result."
    return f"A computer takes your seat, and you rank last.{points}"
