"""A player's finished games."""

from collections.abc import Callable, Sequence

from bot.chat.parts import Option, Screen, Select, control, lines, pager, say, screen
from bot.features.review.sql import Past
from bot.store.ids import number_of
from bot.text import escaped, isolated, listed, ordinal, short_name, when
from render.text import counted
from rules.registry import GAMES


def _title(past: Past) -> str:
    return f"{GAMES[past.game].short_title} {number_of(past.game_id)}"


def _company(past: Past, as_text: Callable[[str], str]) -> str:
    if len(past.seats) == 1:
        return "solitaire"
    others = [seat for seat in past.seats if not seat.is_own]
    partners = listed(as_text(short_name(seat.name)) for seat in others if seat.is_partner)
    rivals = listed(as_text(short_name(seat.name)) for seat in others if not seat.is_partner)
    return f"with {partners} against {rivals}" if partners else f"against {rivals}"


def _ending(past: Past) -> str:
    rivals = [seat for seat in past.seats if not seat.is_partner]
    if any(seat.is_own and seat.resigned for seat in past.seats):
        return "resigned"
    if rivals and all(seat.resigned for seat in rivals):
        return "won by resignation"
    if any(seat.place == past.place for seat in rivals):
        said = f"tied for {ordinal(past.place)}"
    elif past.won:
        said = "won"
    else:
        said = ordinal(past.place) if len(rivals) > 1 else "lost"
    return f"{said} with {counted(past.score, 'point')}"


def _summary(past: Past, as_text: Callable[[str], str]) -> str:
    return f"{past.origin.in_history(_company(past, as_text))}, {_ending(past)}"


def history_screen(name: str, games: Sequence[Past], user: int, page: int, has_more: bool) -> Screen:
    if not games:
        return say(f"**{escaped(name)}** has no finished games here.")
    rows = [f"- **{_title(each)}** {when(each.ended_at, 'd')}: {_summary(each, escaped)}" for each in games]
    options = [Option(_title(each), str(each.game_id), _summary(each, isolated)) for each in games]
    choice = Select("Open a game", control("past", "-"), options)
    turns = pager("history", (user,), page, has_more)
    return screen(lines(f"### {escaped(name)}'s games", *rows), choice, turns)
