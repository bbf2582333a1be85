"""The week's post."""

from collections import Counter
from collections.abc import Sequence

from bot.chat.parts import Button, Picture, Row, Screen, control, lines, screen
from bot.features.weekly import model
from bot.features.weekly.model import Showing
from bot.play.model.table import Table
from bot.play.screens import news
from bot.play.screens.result import feats
from bot.play.screens.turns import table_after
from bot.slots import WeekNote
from bot.text import escaped, listed, short_name
from render.text import counted, format_number
from rules.registry import GAMES


def _bold(name: str | None) -> str:
    return f"**{escaped(short_name(name or ''))}**"


def _closest(week: Sequence[Showing]) -> str:
    if not (both := model.closest(week)):
        return ""
    scores = ", ".join(f"{_bold(each.name)} {format_number(each.score)}" for each in both)
    return f"⚔️ Closest: {scores}, at {GAMES[both[0].game].short_title}."


def _climb(week: Sequence[Showing]) -> str:
    if not (best := model.climb(week)):
        return ""
    return f"📈 {_bold(best.name)} climbed {best.gain} at {GAMES[best.game].short_title}."


def _best_move(best: Showing, table: Table) -> tuple[Picture | None, str]:
    """As a spectator saw it."""
    feat = next(
        (each for each in feats(table) if (each.seat, each.points) == (best.seat, best.best_play)), None
    )
    if not feat:
        return None, ""
    presenter, then = table.presenter, table_after(table, feat.move + 1)
    scene = news.scene_of(then, None)
    # At the end of a round, the table has been dealt again.
    ends = (presenter.pictures.interlude(scene, event) for event in then.position.history[-1].events)
    picture = next((each.picture for each in ends if each), None) or presenter.picture(scene)
    words = presenter.narrator.feat(scene, feat.event, feat.seat, feat.points, feat.stage)
    return picture, f"✨ Best move, at {table.short_title}: {words}"


def week_post(
    week: Sequence[Showing], under_way: int, notes: Sequence[WeekNote], best: tuple[Showing, Table] | None
) -> Screen | None:
    """None if nobody played."""
    games = Counter(game for _, game in {(each.game_id, each.game) for each in week})
    played = [counted(games.total(), "game")] if games else []
    played += [each.played for each in notes if each.played]
    if not played and not under_way:
        return None
    count = f"Finished: {listed(played)}." if played else f"Under way: {counted(under_way, 'game')}."
    picture, move = _best_move(*best) if best else (None, "")
    favourite = GAMES[max(GAMES, key=lambda game: games[game])]
    buttons = [each.button for each in notes if each.button]
    buttons.append(Button(f"Start {favourite.short_title}", control("new", favourite.name)))
    said = lines("### Last week", count, _closest(week), _climb(week), *(each.line for each in notes))
    return screen(said, picture, lines(move), Row(buttons))
