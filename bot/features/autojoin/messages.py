"""The one alert that says why a standing challenge is paused."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.alerts.model import Alert
from bot.chat.parts import Button, Row, control
from bot.features.autojoin import screens, sql
from bot.features.autojoin.model import Pause
from bot.play.messages.calls import Game, series_subject
from bot.play.model.table import DIRECT, Table
from bot.store.database import Session
from bot.text import listed
from bot.times import Clock
from render.language import tr
from rules.registry import GAMES

_OUT_OF_REACH = (Pause.LEFT, Pause.NO_CHANNEL)  # of a mention


class Paused(NamedTuple):
    """As a Series in an alert."""

    titles: Sequence[str]
    channel: int | None

    def line(self, alert: Alert, now: float) -> str:
        games, why, channel = listed(self.titles), screens.WHY[Pause(alert.topic)], f"<#{self.channel}>"
        said = tr("Your {games} autojoin is paused, {why}.", games=games, why=why)
        if self.channel:
            said = tr(
                "Your {games} autojoin in {channel} is paused, {why}.", games=games, channel=channel, why=why
            )
        return said + " " + tr("To go on, give the command again.") if alert.topic in _OUT_OF_REACH else said

    def row(self, alert: Alert, is_one_of_several: bool) -> Row:
        buttons = [Button(tr("OK"), control("autoseen", alert.subject_id))]
        if alert.topic in (Pause.SEAT_LOST, Pause.IDLE):
            label = (
                tr("Resume · {games}", games=listed(self.titles))
                if is_one_of_several
                else tr("Resume autojoin")
            )
            buttons.insert(0, Button(label, control("autoresume", alert.subject_id), "primary"))
        return Row(buttons)

    def began(self, alert: Alert, table: Table) -> bool:
        return False


async def alert_subject(clock: Clock, session: Session, row: int) -> Game:
    """Once it has been turned off, its alert is only waiting to be removed."""
    own = await sql.load(session, row)
    channel = own.channel if own and own.paused_for not in _OUT_OF_REACH else None
    paused = {each.game for each in await sql.paused_with(session, own)} if own else set()
    news = Paused([game.short_title for name, game in GAMES.items() if name in paused], channel)
    return series_subject(news, next(iter(GAMES.values())), own.guild if own else DIRECT, channel, clock())
