"""The one alert that says why a standing challenge is paused."""

from typing import NamedTuple

from bot.alerts.model import Alert
from bot.chat.parts import Button, Row, control
from bot.features.autojoin import screens, sql
from bot.features.autojoin.model import Autojoin, Pause
from bot.play.messages.calls import Game, series_subject
from bot.play.model.table import DIRECT, Table
from bot.store.database import Session
from bot.times import Clock
from rules.registry import GAMES

_OUT_OF_REACH = (Pause.LEFT, Pause.NO_CHANNEL)  # of a mention


class Paused(NamedTuple):
    """As a Series in an alert."""

    own: Autojoin | None  # None once it has been turned off

    def line(self, alert: Alert, now: float) -> str:
        why = Pause(alert.topic)
        again = " To go on, give the autojoin command again." if why in _OUT_OF_REACH else ""
        return f"Your autojoin is paused, {screens.WHY[why]}. It starts no new games meanwhile.{again}"

    def row(self, alert: Alert, is_one_of_several: bool) -> Row:
        buttons = [Button("OK", control("autoseen", alert.subject_id))]
        if self.own and alert.topic in (Pause.SEAT_LOST, Pause.IDLE):
            buttons.insert(0, Button("Resume autojoin", control("autoresume", alert.subject_id), "primary"))
        return Row(buttons)

    def began(self, alert: Alert, table: Table) -> bool:
        return False


async def alert_subject(clock: Clock, session: Session, row: int) -> Game:
    own = await sql.load(session, row)
    channel = own.channel if own and own.paused_for not in _OUT_OF_REACH else None
    return series_subject(
        Paused(own), next(iter(GAMES.values())), own.guild if own else DIRECT, channel, clock()
    )
