"""What a league's players are told as a season starts and ends."""

from typing import NamedTuple

from bot.alerts.model import Alert
from bot.chat.parts import Row
from bot.features.leagues.model import Entrant, SeasonTopic, Stage, league_of
from bot.features.leagues.screens import CORRECTIONS, ENDINGS, in_words, names_in, standings_button
from bot.features.leagues.season import Season, is_in
from bot.play.model.table import Table
from bot.text import defused, duration, listed, ordinal
from render.text import counted

_STEPS = {1: "You are due to go up a division.", -1: "You are due to go down a division."}


def _started(found: Season, own: Entrant, now: float) -> str:
    league, names = found.league, names_in(found.league)
    rivals = [each for each in league.entrants if each.division == own.division and each != own]
    where = f"You are in division {own.division}, with" if len(found.divisions) > 1 else "You play"
    return (
        f"{in_words(league)} has started. {where} {listed(defused(names[each.user]) for each in rivals)}. "
        f"It ends in {duration(max(league.ends_at - now, 0))}."
    )


def _place(found: Season, own: Entrant) -> str:
    divisions = found.divisions
    line = next(each for each in divisions[own.division - 1] if each.entrant == own)
    if own.is_champion:
        return f"🏆 You {'are the champion' if len(found.league.champions) == 1 else 'share the title'}!"
    if line.is_struck:
        return "You played under half of your games, so you have no place."
    if line.is_out:
        return "You withdrew, so you have no place."
    where = f" in division {own.division}" if len(divisions) > 1 else ""
    return f"You came {ordinal(line.rank)}{where}, with {counted(line.points, 'point')}."


def _next(found: Season, own: Entrant, now: float) -> str:
    following = found.following
    if not following or following.stage is not Stage.SIGN_UP:
        return "" if following else "There is no next season, unless a manager opens one."
    starts = f"Season {following.season} starts in {duration(max(following.starts_at - now, 0))}"
    if not is_in(following, own.user):
        return f"{starts}: to play, press Join on its sign-up."
    return f"{_STEPS.get(own.step or 0, '')} {starts}, and you are signed up.".strip()


def _line(found: Season, user: int, topic: str, now: float) -> str:
    league = found.league
    own = next(each for each in league.entrants if each.user == user)
    if league.stage is Stage.PLAYING:
        return _started(found, own, now)
    if league.stage is not Stage.FINISHED:
        return f"{in_words(league)} {ENDINGS[league.stage]}. A manager can open another."
    said = f"{in_words(league)} is over."
    if own.is_barred:
        return f"{said} You are barred, so you have no place."
    if topic == SeasonTopic.CORRECTED and league.correction:
        said = f"{in_words(league)} is corrected, as {CORRECTIONS[league.correction]}."
    return f"{said} {_place(found, own)} {_next(found, own, now)}".strip()


class SeasonNews(NamedTuple):
    """A season, as a Series in an alert."""

    found: Season

    def line(self, alert: Alert, now: float) -> str:
        return _line(self.found, alert.user, alert.topic, now)

    def row(self, is_one_of_several: bool) -> Row:
        button = standings_button(league := self.found.league)
        label = button.label if league.stage in (Stage.PLAYING, Stage.FINISHED) else "OK"
        if is_one_of_several:
            label = f"{label} · {league.rules.short_title} season {league.season}"
        return Row([button._replace(label=label)])

    def began(self, alert: Alert, table: Table) -> bool:
        return alert.topic == SeasonTopic.STARTED and league_of(table) == alert.subject_id
