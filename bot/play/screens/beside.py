"""Two attempts at one deal, move by move."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.parts import Button, Row, Screen, Style
from bot.play.model.attempts import margin, margin_words, own_moves
from bot.play.model.table import Table
from bot.play.screens import news
from bot.play.screens.one_screen import Keep, Line, one_screen
from bot.play.screens.turns import described, table_after
from bot.text import escaped, isolated, labelled
from render.language import Lazy, lazy, tr, trc

_JUMP = 5  # moves


def _after(table: Table, count: int) -> Table:
    """Once its player had made this many moves, and the computers had answered."""
    moves = own_moves(table)
    return table_after(table, moves[count] if count < len(moves) else len(table.log))


def _line(table: Table, then: Table, count: int) -> Line:
    moves, did = own_moves(table), tr("has finished") if count else tr("is about to begin")
    if 0 < count <= len(moves):
        did = described(table, moves[count - 1])
    so_far = margin_words(table.game, margin(then.position.scores))
    return Line(labelled(f"**{escaped(table.names[0])}** ({so_far})", did), Keep.ALWAYS)


def beside_screen(
    own: Table,
    other: Table,
    count: int,
    shows_other: bool,
    honour: Lazy | None,
    target: Callable[[int, int], str],
) -> Screen:
    """Both players' moves in words, and one's picture: two would be too small to read, or too tall.

    `honour` says more of the game in the picture, given its player's `name`. `target` makes a control from a
    count of moves and whether to show the other's.
    """
    last = max(len(own_moves(each)) for each in (own, other))
    count = min(count, last)
    own_then, other_then = _after(own, count), _after(other, count)
    shown, unshown = (other_then, own) if shows_other else (own_then, other)
    scene = news.scene_of(shown, 0)
    picture = own.presenter.picture(replace(scene, look=scene.look._replace(says_you=False)))
    held = own.presenter.narrator.hands(scene.view) or trc("cards held", "nothing")
    in_hand = tr("In hand: {cards}", cards=held)

    def button(label: str, to: int, of_other: bool = shows_other) -> Button:
        style: Style = "primary" if abs(to - count) == 1 else "secondary"
        return Button(label, target(to, int(of_other)), style)

    strides = {f"−{_JUMP}": -_JUMP, tr("Previous"): -1, tr("Next"): 1, f"+{_JUMP}": _JUMP}
    steps = [button(label, count + by) for label, by in strides.items() if 0 <= count + by <= last]
    whose = honour or lazy("This is **{name}**'s game.")
    return one_screen(
        tr("### {game} · move {number} of {last}", game=own.title_with_origin, number=count, last=last),
        [_line(other, other_then, count), _line(own, own_then, count)],
        picture._replace(tell=lambda: f"{own.presenter.in_words(news.scene_of(shown, None))}\n{in_hand}"),
        whose(name=escaped(shown.names[0])),
        [
            Row(steps),
            Row([button(tr("Show {name}'s", name=isolated(unshown.names[0])), count, not shows_other)]),
        ],
    )
