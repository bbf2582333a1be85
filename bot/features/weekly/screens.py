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
from bot.text import escaped, listed, short_name, shown_name
from render.language import tr, trn
from render.text import format_number
from rules.registry import GAMES


def _bold(name: str | None) -> str:
    return f"**{escaped(short_name(shown_name(name or '')))}**"


def _closest(week: Sequence[Showing]) -> str:
    if not (both := model.closest(week)):
        return ""
    scores = ", ".join(f"{_bold(each.name)} {format_number(each.score)}" for each in both)
    return tr("⚔️ Closest: {scores}, at {game}.", scores=scores, game=GAMES[both[0].game].short_title)


def _climb(week: Sequence[Showing]) -> str:
    if not (best := model.climb(week)):
        return ""
    return tr(
        "📈 {name} climbed {gain} at {game}.",
        name=_bold(best.name),
        gain=best.gain,
        game=GAMES[best.game].short_title,
    )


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
    move = presenter.narrator.feat(scene, feat.event, feat.seat, feat.points, feat.stage)
    return picture, tr("✨ Best move, at {game}: {move}", game=table.short_title, move=move)


def week_post(
    week: Sequence[Showing], under_way: int, notes: Sequence[WeekNote], best: tuple[Showing, Table] | None
) -> Screen | None:
    """None if nobody played."""
    games = Counter(game for _, game in {(each.game_id, each.game) for each in week})
    played = [trn("{count} game", "{count} games", games.total())] if games else []
    played += [each.played for each in notes if each.played]
    if not played and not under_way:
        return None
    count = (
        tr("Finished: {games}.", games=listed(played))
        if played
        else trn("Under way: {count} game.", "Under way: {count} games.", under_way)
    )
    picture, move = _best_move(*best) if best else (None, "")
    favourite = GAMES[max(GAMES, key=lambda game: games[game])]
    buttons = [each.button for each in notes if each.button]
    buttons.append(Button(tr("Start {game}", game=favourite.short_title), control("new", favourite.name)))
    said = lines(tr("### Last week"), count, _closest(week), _climb(week), *(each.line for each in notes))
    return screen(said, picture, lines(move), Row(buttons))
