"""How long a lobby's game is likely to take."""

import json
from pathlib import Path

from bot.play.model import lobby
from bot.play.model.pace import Pace
from bot.play.model.table import Table
from bot.times import DAY
from rules.game import AT_ONCE, Setup

# Median days at the daily pace, by game, way of playing and players. benchmarks/days.py writes it.
MEASURED = Path(__file__).with_name("lengths.json")
_DAYS: dict[str, dict[str, dict[str, float]]] = json.loads(MEASURED.read_text(encoding="utf-8"))


def _likely_setup(table: Table) -> Setup:
    setups, gathered = lobby.setups(table.rules, table.terms.options), len(table.seats) + len(table.invited)
    return next((each for each in setups if each.players >= gathered), setups[-1])


def likely_people(table: Table) -> int:
    return max(_likely_setup(table).players - len(lobby.computers(table)), 1)


def likely_seconds(table: Table) -> float | None:
    """None if nobody would be kept waiting, or the game hasn't been measured."""
    setup, people = _likely_setup(table), likely_people(table)
    waits, measured = table.presenter.guide.waits, _DAYS.get(table.game)
    if not waits or not measured or people == 1:
        return None
    share, usual_wait = people / setup.players, table.pace.timing.usual_wait
    if table.pace is Pace.LIVE:
        return waits(setup) * share * usual_wait
    players = str(setup.players)
    days = measured["published"][players] * waits(setup) / waits(table.rules.setup(setup.players, {}))
    if setup.at_once:  # boards side by side take about as long, however many there are
        days = min(days, measured[AT_ONCE][players])
    return days * DAY * share * usual_wait / Pace.DAILY.timing.usual_wait
