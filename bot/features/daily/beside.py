"""A daily deal again, move by move, beside the day's best game of it."""

from dataclasses import replace

from bot.chat.parts import Button, Row, Screen, Style, control
from bot.features.daily.model import margin
from bot.features.daily.screens import margin_words
from bot.play.model.table import Table
from bot.play.screens import news
from bot.play.screens.one_screen import Line, one_screen
from bot.play.screens.turns import described, table_after
from bot.text import escaped, isolated

_JUMP = 5


def _own_moves(table: Table) -> list[int]:
    return [at for at, entry in enumerate(table.log) if entry.seat == 0]


def _after(table: Table, count: int) -> Table:
    """Once its player had made this many moves, and the computers had answered."""
    moves = _own_moves(table)
    return table_after(table, moves[count] if count < len(moves) else len(table.log))


def _line(table: Table, then: Table, count: int) -> Line:
    moves, did = _own_moves(table), "has finished" if count else "is about to begin"
    if 0 < count <= len(moves):
        did = described(table, moves[count - 1])
    so_far = margin_words(table.game, margin(then.position.scores))
    return Line(f"**{escaped(table.names[0])}** ({so_far}): {did}", pinned=True)


def beside_screen(own: Table, best: Table, count: int, shows_best: bool, is_best: bool) -> Screen:
    """Both players' moves in words, and one's picture: two would be too small to read, or too tall.

    `best` is the best of the other games, and `is_best` whether it is also the day's.
    """
    last = max(len(_own_moves(each)) for each in (own, best))
    count = min(count, last)
    own_then, best_then = _after(own, count), _after(best, count)
    shown, other = (best_then, own) if shows_best else (own_then, best)
    scene = news.scene_of(shown, 0)

    def button(label: str, to: int, of_best: bool = shows_best) -> Button:
        style: Style = "primary" if abs(to - count) == 1 else "secondary"
        return Button(label, control("beside", own.id, to, int(of_best)), style)

    targets = {
        count - _JUMP: f"−{_JUMP}",
        count - 1: "Previous",
        count + 1: "Next",
        count + _JUMP: f"+{_JUMP}",
    }
    steps = [button(label, to) for to, label in targets.items() if 0 <= to <= last]
    return one_screen(
        f"### {own.rules.short_title} daily · move {count} of {last}",
        [_line(best, best_then, count), _line(own, own_then, count)],
        own.presenter.picture(replace(scene, look=scene.look._replace(says_you=False))),
        f"This is **{escaped(shown.names[0])}**'s game, the day's best."
        if shows_best == is_best
        else f"This is **{escaped(shown.names[0])}**'s game.",
        [Row(steps), Row([button(f"Show {isolated(other.names[0])}'s", count, not shows_best)])],
    )
