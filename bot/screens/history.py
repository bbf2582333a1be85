"""A player's finished games."""

from collections.abc import Sequence

from bot.screens.controls import control
from bot.screens.pager import pager
from bot.screens.parts import Option, Screen, Select, lines, say, screen
from bot.store.stats import Past
from bot.text import escaped, ordinal, when
from render.text import counted
from rules.registry import GAMES


def _title(past: Past) -> str:
    return f"{GAMES[past.game].short_title} {past.game_id}"


def _summary(past: Past) -> str:
    kind, ending = f"{past.players} players", ordinal(past.place)
    if past.players == 1:
        kind, ending = "solitaire", "lost"
    if past.day:
        kind = f"daily deal {past.day}"
    return f"{kind}, {'won' if past.won else ending} with {counted(past.score, 'point')}"


def history_screen(name: str, games: Sequence[Past], user: int, page: int, has_more: bool) -> Screen:
    if not games:
        return say(f"**{escaped(name)}** has no finished games in this server.")
    rows = [f"- **{_title(each)}** {when(each.ended_at, 'd')}: {_summary(each)}" for each in games]
    options = [Option(_title(each), str(each.game_id), _summary(each)) for each in games]
    return screen(
        lines(f"### {escaped(name)}'s games", *rows),
        Select("Open a game", control("past", "-"), options),
        pager("history", (user,), page, has_more),
    )
