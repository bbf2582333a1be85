"""What a league's players are told as a season starts and ends."""

from bot.screens.league import CORRECTIONS, ENDINGS, in_words, names_in
from bot.tables.alerts import Topic
from bot.tables.leagues.model import Entrant, Stage
from bot.tables.leagues.season import Season, is_in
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


def season_line(found: Season, user: int, topic: Topic, now: float) -> str:
    league = found.league
    own = next(each for each in league.entrants if each.user == user)
    if league.stage is Stage.PLAYING:
        return _started(found, own, now)
    if league.stage is not Stage.FINISHED:
        return f"{in_words(league)} {ENDINGS[league.stage]}. A manager can open another."
    said = f"{in_words(league)} is over."
    if own.is_barred:
        return f"{said} You are barred, so you have no place."
    if topic is Topic.SEASON_CORRECTED and league.correction:
        said = f"{in_words(league)} is corrected, as {CORRECTIONS[league.correction]}."
    return f"{said} {_place(found, own)} {_next(found, own, now)}".strip()
