"""Alerts, in sentences that a lock screen can show: no formatting, and times in words.

They say only what the table does.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from bot.alerts.model import Alert, Topic
from bot.chat.parts import MAX_PLAIN_TEXT, ROW, Button, Row, Screen, control, length, plain
from bot.chat.prefs import Notify
from bot.play.model import absence, lobby, starting
from bot.play.model.results import why_unrated
from bot.play.model.table import Answer, Closed, Moment, Status, Table, Unrated
from bot.play.screens.lobby import answer_buttons
from bot.play.screens.reasons import MOVE_TIMES, why_closed, why_closing
from bot.play.screens.table import link_button, play_button, stand_in_button
from bot.text import ANONYMOUS, defused, duration, listed, ordinal
from bot.times import DAY
from render.text import counted, signed

_ROOM = MAX_PLAIN_TEXT - 100  # less a mention and the last line


class About(NamedTuple):
    """What a sentence is made from."""

    table: Table
    user: int
    moment: Moment
    game: str  # "Thricewise against Ann" at first, and after that "this game"

    @property
    def number(self) -> int:
        return next(number for number, seat in enumerate(self.table.seats) if seat.user == self.user)


class News(NamedTuple):
    """One person's alerts about one game."""

    table: Table
    moment: Moment
    topics: list[Topic]


class Series(Protocol):
    """Something that games belong to, which has alerts of its own."""

    def line(self, alert: Alert, now: float) -> str: ...

    def row(self, is_one_of_several: bool) -> Row: ...

    def began(self, alert: Alert, table: Table) -> bool:
        """Whether the alert tells of this game's start."""


def _names(table: Table, seats: Iterable[int]) -> str:
    return listed(defused(table.names[number]) for number in seats)


def _team(table: Table, number: int) -> Sequence[int]:
    return next(team for team in table.rules.teams(table.position.setup) if number in team)


def _game(table: Table, user: int) -> str:
    own = [number for number, seat in enumerate(table.seats) if seat.user == user]
    title = f"{table.origin.kind} {table.short_title}".strip()
    if not own or not table.deal.position:
        return title
    team = _team(table, own[0])
    rivals = _names(table, (number for number in range(len(table.seats)) if number not in team))
    return f"{title} against {rivals}" if rivals else f"your {title} solitaire"


def _due(about: About) -> str:
    wait = about.table.seats[about.number].wait
    if wait and wait.is_uncalled and (move_time := about.table.pace.timing.move):  # from this alert on
        return f", due in {duration(move_time)}"
    if not wait or not wait.deadline or about.table.posting.paused_at:
        return ""
    return f", due in {duration(max(wait.deadline - about.moment.now, 0))}"


def _host(table: Table) -> str:
    return _names(table, (number for user, number in table.people.items() if user == table.host)) or "Someone"


def _invited(about: About) -> str:
    table = about.table
    if table.invited[about.user].is_rematch:
        return f"{_host(table)} asks you for a rematch at {about.game}, with {MOVE_TIMES[table.pace]}."
    return f"{_host(table)} invites you to {about.game}, with {MOVE_TIMES[table.pace]}."


def _ready(about: About) -> str:
    step = "Choose teams, and press Start." if starting.has_teams_to_choose(about.table) else "Press Start."
    return f"everyone is here for {about.game}. {lobby.obstacle(about.table) or step}"


def _result(about: About) -> str:
    table, number = about.table, about.number
    own, winners = table.results[number], [each.seat for each in table.results if each.won]
    points = counted(own.score, "point")
    champions = _names(table, winners) or "Nobody"
    if table.seats[number].resigned:
        said = f"{about.game}, from which you resigned, is over. {champions} won."
    elif not table.position.outcome and len(table.seats) == 2:
        said = f"you won {about.game}, who resigned."
    elif not own.won:
        said = f"you came {ordinal(own.place)} in {about.game}, with {points}. {champions} won."
    elif len(winners) > len(_team(table, number)):
        said = f"you tied for first in {about.game}, with {points}."
    else:
        said = f"you won {about.game}, with {points}."
    if own.rating_after is None or own.rating_before is None:
        return said
    return f"{said} Your rating is {own.rating_after} ({signed(own.rating_after - own.rating_before)})."


def _ended(about: About) -> str:
    table = about.table
    if table.status is Status.FINISHED:
        return _result(about)
    if table.closed_for is Closed.VOIDED:
        return f"a server manager voided the result of {about.game}. It no longer counts."
    if table.closed_for is Closed.LOBBY_EXPIRED:
        return f"the {table.short_title} lobby expired before its game began."
    if table.closed_for is Closed.LOBBY_CANCELLED:
        return f"the {table.short_title} lobby was cancelled."
    return f"{about.game} has ended. {why_closed(table)}"


def _computer_seated(about: About) -> str:
    table = about.table
    who = listed(
        "a player who left" if name == ANONYMOUS else f"{defused(name)}, who resigned"
        for seat, name in zip(table.seats, table.names, strict=True)
        if seat.level and (seat.resigned or name == ANONYMOUS)
    )
    if why_unrated(table) in (Unrated.COMPUTER, Unrated.BY_CHOICE):
        return f"in {about.game}, a computer now plays for {who}. The game won't be rated."
    return f"in {about.game}, a computer now plays for {who}. The game can still be rated."


def _holiday(about: About) -> str:
    table, away = about.table, absence.on_holiday(about.table)
    back = max(about.moment.prefs(table.seats[number]).away_until or 0 for number in away)
    left = max(back - about.moment.now, 0)
    unless = "" if table.origin.is_arranged else ", unless you go on with the stand-in"
    return (
        f"{about.game} is paused, with {_names(table, away)} away for {duration(left)}. "
        f"It waits {absence.HOLIDAY // DAY} days at most{unless}."
    )


def _closing(about: About) -> str:
    left = duration(max((about.table.times.closes_at or 0) - about.moment.now, 0))
    return f"{about.game} closes in {left}, {why_closing(about.table)}."


def _missing(about: About) -> str:
    names = _names(about.table, absence.missing(about.table))
    return (
        f"{about.game} has waited {absence.SILENCE // DAY} days for {names}. "
        "You can go on with the stand-in, or cancel it under More."
    )


def _suspended(table: Table) -> str:
    said = f"{table.short_title} {table.number} is suspended, as I can't replay its moves."
    if table.times.closes_at:
        return f"{said} It closes within a week, {why_closing(table)}."
    return f"{said} I'll call you when it goes on and the move is yours."


def _cancel_asked(about: About) -> str:
    table = about.table
    asking = _names(table, (number for number in table.people.values() if table.seats[number].cancels))
    return f"{asking} asked to cancel {about.game}. Agree under More, or play on."


def _declined(about: About) -> str:
    guests = about.table.guest_names
    declined = listed(
        defused(guests[each.user])
        for each in about.table.guests.invitations
        if each.answer is Answer.DECLINED
    )
    return f"{declined or 'Someone'} declined your invitation to {about.game}."


_SENTENCES: dict[Topic, Callable[[About], str]] = {
    Topic.TURN: lambda about: f"your move in {about.game}{_due(about)}.",
    Topic.REMINDER: lambda about: f"a reminder: it is still your move in {about.game}{_due(about)}.",
    Topic.NUDGE: lambda about: f"a nudge: it is still your move in {about.game}{_due(about)}.",
    Topic.INVITED: _invited,
    Topic.READY: _ready,
    Topic.OPEN_LOBBY: lambda about: (
        f"{_host(about.table)} is looking for players for {about.game}, with {MOVE_TIMES[about.table.pace]}."
    ),
    Topic.HELD: lambda about: f"the stand-in has your seat in {about.game}, until you take it back.",
    Topic.ENDED: _ended,
    Topic.CLOSING: _closing,
    Topic.SUSPENDED: lambda about: f"{about.game} was suspended, and is going on.",
    Topic.MISSING: _missing,
    Topic.CANCEL_ASKED: _cancel_asked,
    Topic.HOLIDAY: _holiday,
    Topic.STOOD_IN: lambda about: f"the stand-in moved for you in {about.game}, as your time ran out.",
    Topic.COMPUTER_SEATED: _computer_seated,
    Topic.STARTED: lambda about: f"{about.game} has started.",
    Topic.DECLINED: _declined,
    Topic.REMOVED: lambda about: f"the host removed you from a {about.table.short_title} lobby.",
}


_NAME_FIRST = (Topic.INVITED, Topic.OPEN_LOBBY, Topic.CANCEL_ASKED, Topic.DECLINED)


def _sentence(topic: Topic, about: About, is_first: bool) -> str:
    """The first of a message follows a mention."""
    said = _SENTENCES[topic](about)
    return said if is_first or topic in _NAME_FIRST else said[:1].upper() + said[1:]


def _line(news: News, user: int, is_first: bool) -> str:
    table, moment, (topic, *others) = news
    if table.is_broken and table.is_open:
        return _suspended(table)
    if table.is_broken and table.status is Status.FINISHED:
        return f"{table.short_title} {table.number} has news, but its moves no longer replay."
    said = [_sentence(topic, About(table, user, moment, _game(table, user)), is_first)]
    said += [_sentence(each, About(table, user, moment, "this game"), False) for each in others]
    return " ".join(said)


def _buttons(table: Table, topic: Topic) -> list[Button]:
    join = Button("Join", control("join", table.id), "success")
    if topic is Topic.INVITED:
        return [join, *answer_buttons(table)]
    if topic is Topic.OPEN_LOBBY:
        return [join]
    if topic is Topic.READY:
        return [Button("Start", control("start", table.id), "primary")]
    if topic is Topic.HELD:
        return [Button("Take back my seat", control("return", table.id), "success")]
    if topic is Topic.MISSING:
        return [stand_in_button(table), Button("More", control("more", table.id))]
    if table.status is Status.FINISHED:
        return [Button("Result", control("seen", table.id), "primary")]
    if table.status is Status.PLAYING and topic is not Topic.REMOVED and not table.is_broken:
        return [play_button(table)]
    return [Button("OK", control("seen", table.id))]


def _row(table: Table, topic: Topic, is_one_of_several: bool) -> Row:
    main, *others = _buttons(table, topic)
    if is_one_of_several:
        main = main._replace(label=f"{main.label} · {table.short_title} {table.number}")
    return Row([main, *others, *([link_button(table)] if table.posting.has_table else [])])


def _first_moves(games: Sequence[News], user: int) -> str:
    if not games:
        return ""
    due = _due(About(games[0].table, user, games[0].moment, ""))
    return f"Your move in {counted(len(games), 'game')}{due}."


def alert_screen(
    first: Alert, games: Sequence[News], series: Sequence[tuple[Alert, Series]], now: float
) -> Screen:
    """One person's alerts: a line for each series and each game, and buttons for the first few."""
    is_mention, lines, untold = first.means is Notify.MENTION, [], list(games)
    for alert, each in series:
        firsts = [news for news in games if news.topics == [Topic.TURN] and each.began(alert, news.table)]
        untold = [news for news in untold if news not in firsts]
        lines.append(f"{each.line(alert, now)} {_first_moves(firsts, alert.user)}".strip())
    for news in untold:
        lines.append(_line(news, first.user, is_first=is_mention and not lines))
    count = len(lines)
    while length("\n".join(lines)) > _ROOM:
        lines.pop()
    buttons = [_row(table, topics[0], len(games) > 1) for table, _, topics in games]
    buttons += [each.row(len(series) > 1) for _, each in series]
    if games and (count > len(lines) or len(games) > ROW):
        lines.append(
            f"That is {counted(len(games), 'game')} in all: /games has a button for each that is open."
        )
    words, rows = "\n".join(lines), buttons[:ROW]
    if not is_mention:
        return plain(words, *rows)
    if first.topic == Topic.OPEN_LOBBY:
        return replace(plain(f"<@&{first.user}> {words}", *rows), pings_role=first.user)
    return replace(plain(f"<@{first.user}> {words}", *rows), pings_user=first.user)
