"""A player's finished games."""

from collections.abc import Callable, Sequence

from bot.chat.parts import Option, Screen, Select, control, lines, pager, say, screen
from bot.features.review.sql import Past, PastSeat
from bot.play.model.seat import computer_in_words
from bot.store.ids import number_of
from bot.text import escaped, isolated, listed, ordinal, short_name, shown_name, when
from render.language import tr, trn
from rules.registry import GAMES


def _title(past: Past) -> str:
    return f"{GAMES[past.game].short_title} {number_of(past.game_id)}"


def _name(seat: PastSeat) -> str:
    return short_name(computer_in_words(seat.name) if seat.is_computer else shown_name(seat.name))


def _company(past: Past, as_text: Callable[[str], str]) -> str:
    if len(past.seats) == 1:
        return tr("solitaire")
    others = [seat for seat in past.seats if not seat.is_own]
    partners = listed(as_text(_name(seat)) for seat in others if seat.is_partner)
    rivals = listed(as_text(_name(seat)) for seat in others if not seat.is_partner)
    return (
        tr("with {partners} against {names}", partners=partners, names=rivals)
        if partners
        else tr("against {names}", names=rivals)
    )


def _ending(past: Past) -> str:
    rivals = [seat for seat in past.seats if not seat.is_partner]
    if any(seat.is_own and seat.resigned for seat in past.seats):
        return tr("resigned")
    if rivals and all(seat.resigned for seat in rivals):
        return tr("won by resignation")
    if any(seat.place == past.place for seat in rivals):
        return trn(
            "tied for {place} with {count} point",
            "tied for {place} with {count} points",
            past.score,
            place=ordinal(past.place),
        )
    if past.won:
        return trn("won with {count} point", "won with {count} points", past.score)
    if len(rivals) > 1:
        return trn(
            "{place} with {count} point", "{place} with {count} points", past.score, place=ordinal(past.place)
        )
    return trn("lost with {count} point", "lost with {count} points", past.score)


def _summary(past: Past, as_text: Callable[[str], str]) -> str:
    return f"{past.origin.in_history(_company(past, as_text))}, {_ending(past)}"


def history_screen(name: str, games: Sequence[Past], user: int, page: int, has_more: bool) -> Screen:
    if not games:
        return say(tr("**{name}** has no finished games here.", name=escaped(name)))
    rows = [f"- **{_title(each)}** {when(each.ended_at, 'd')}: {_summary(each, escaped)}" for each in games]
    options = [Option(_title(each), str(each.game_id), _summary(each, isolated)) for each in games]
    choice = Select(tr("Open a game"), control("past", "-"), options)
    turns = pager("history", (user,), page, has_more)
    return screen(lines(tr("### {name}'s games", name=escaped(name)), *rows), choice, turns)
