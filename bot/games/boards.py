"""A whole game in its presenter's words, which know of one board at a time."""

from bot.games.presenter import AnyScene, Scene
from bot.games.registry import presenter_for
from render.language import tr
from render.text import format_number
from render.widgets import BADGES, Look
from rules.planner import Plans
from rules.position import Position


def scene_on(
    position: Position, seat: int | None, look: Look, board: int | None = None, plans: Plans = ()
) -> AnyScene:
    """By default, the board of the latest move."""
    if look.ending:
        position = position.stopped()
    if position.setup.at_once:
        look = look._replace(totals=position.scores)
    return Scene(position.view(seat, board), look, plans, seat if look.says_you else None)


def on_board(position: Position, board: int, words: str) -> str:
    return (
        tr("Board {board}: {news}", board=board + 1, news=words)
        if words and position.setup.at_once
        else words
    )


def waiting_for(position: Position, scene: AnyScene, who: str) -> str:
    if position.setup.at_once:
        return tr("Waiting for {who} to move", who=who)
    return presenter_for(position.game).narrator.waiting_for(scene, who)


def verdict(position: Position, scene: AnyScene) -> str:
    if not position.outcome:
        return ""
    if not position.setup.at_once:
        return presenter_for(position.game).narrator.verdict(scene)
    by_seat = enumerate(zip(*position.scores_by_board, strict=True))
    scores = (f"{BADGES[seat]} {', '.join(map(format_number, own))}" for seat, own in by_seat)
    return tr("By board: {scores}", scores=" · ".join(scores))
