"""Alerts, in sentences that a lock screen can show: no formatting, and times in words.

They say only what the table does.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from bot.alerts.model import Alert, Topic
from bot.chat.parts import MAX_PLAIN_TEXT, ROW, Button, Row, Screen, control, length, plain
from bot.chat.prefs import Notify
from bot.play.model import absence, lobby, starting
from bot.play.model.results import why_unrated
from bot.play.model.seat import Answer
from bot.play.model.table import Closed, Moment, Status, Table, Unrated
from bot.play.screens.lobby import answer_buttons, learn_button
from bot.play.screens.reasons import MOVE_TIMES, why_closed, why_closing
from bot.play.screens.table import link_button, play_button, stand_in_button
from bot.text import ANONYMOUS, defused, duration, listed, ordinal
from bot.times import DAY
from render.text import counted, signed

_ROOM = MAX_PLAIN_TEXT - 200  # less a mention and the last lines
_HOW_TO_STOP = "I write because you play games with me. To change or stop these messages, type /settings."
_NAME_FIRST = (Topic.INVITED, Topic.OPEN_LOBBY, Topic.CANCEL_ASKED, Topic.DECLINED)


class News(NamedTuple):
    """One person's alerts about one game."""

    table: Table
    moment: Moment
    topics: list[Topic]
    is_new_to_it: bool = False  # they have never finished this kind of game


class Series(Protocol):
    """A feature's own subject of alerts, to which games may belong."""

    def line(self, alert: Alert, now: float) -> str: ...

    def row(self, alert: Alert, is_one_of_several: bool) -> Row: ...

    def began(self, alert: Alert, table: Table) -> bool:
        """Whether the alert tells of this game's start."""


def _names(table: Table, seats: Iterable[int]) -> str:
    return listed(defused(table.names[number]) for number in seats)


def _team(table: Table, number: int) -> Sequence[int]:
    return next(team for team in table.rules.teams(table.position.setup) if number in team)


def _game(table: Table, user: int) -> str:
    own, title = table.seat_held_by(user), table.short_title
    if table.origin.label:
        title = f"your {table.origin.noun} of {title}"
    if own is None or not table.deal.position:
        return title
    team = _team(table, own)
    rivals = _names(table, (number for number in range(len(table.seats)) if number not in team))
    if not rivals:
        return title if table.origin.label else f"your {title} solitaire"
    return f"{title} against {rivals}"


def _due(table: Table, user: int, now: float) -> str:
    wait = next(seat.wait for seat in table.seats if seat.user == user)
    if wait and wait.is_uncalled and (move_time := table.pace.timing.move):  # from this alert on
        return f", due in {duration(move_time)}"
    if not wait or not wait.deadline or table.posting.paused_at:
        return ""
    return f", due in {duration(max(wait.deadline - now, 0))}"


def _result(table: Table, user: int, game: str) -> str:
    number = [seat.user for seat in table.seats].index(user)
    own, winners = table.results[number], [each.seat for each in table.results if each.won]
    points = counted(own.score, "point")
    champions = _names(table, winners) or "Nobody"
    if table.seats[number].resigned:
        said = f"{game}, from which you resigned, is over. {champions} won."
    elif not table.position.outcome and len(table.seats) == 2:
        said = f"you won {game}, who resigned."
    elif not own.won:
        said = f"you came {ordinal(own.place)} in {game}, with {points}. {champions} won."
    elif len(winners) > len(_team(table, number)):
        said = f"you tied for first in {game}, with {points}."
    else:
        said = f"you won {game}, with {points}."
    if own.rating_after is None or own.rating_before is None:
        return said
    return f"{said} Your rating is {own.rating_after} ({signed(own.rating_after - own.rating_before)})."


def _ended(table: Table, user: int, game: str) -> str:
    if table.status is Status.FINISHED:
        return _result(table, user, game)
    if table.closed_for is Closed.VOIDED:
        return f"a server manager voided the result of {game}. It no longer counts."
    if table.closed_for is Closed.LOBBY_EXPIRED:
        return f"the {table.short_title} lobby expired before its game began."
    if table.closed_for is Closed.LOBBY_CANCELLED:
        return f"the {table.short_title} lobby was cancelled."
    return f"{game} has ended. {why_closed(table)}"


def _sentence(topic: Topic, table: Table, user: int, moment: Moment, game: str) -> str:
    """`game` is "Thricewise against Ann" at first, and after that "this game"."""
    host = _names(table, (number for each, number in table.people.items() if each == table.host)) or "Someone"
    match topic:
        case Topic.TURN:
            return f"your move in {game}{_due(table, user, moment.now)}."
        case Topic.REMINDER:
            return f"a reminder: it is still your move in {game}{_due(table, user, moment.now)}."
        case Topic.NUDGE:
            return f"a nudge: it is still your move in {game}{_due(table, user, moment.now)}."
        case Topic.INVITED:
            if table.invited[user].is_rematch:
                return f"{host} asks you for a rematch at {game}, with {MOVE_TIMES[table.pace]}."
            return f"{host} invites you to {game}, with {MOVE_TIMES[table.pace]}."
        case Topic.READY:
            step = "Choose teams, and press Start." if starting.has_teams_to_choose(table) else "Press Start."
            return f"everyone is here for {game}. {lobby.obstacle(table) or step}"
        case Topic.OPEN_LOBBY:
            return f"{host} is looking for players for {game}, with {MOVE_TIMES[table.pace]}."
        case Topic.HELD:
            return f"the stand-in has your seat in {game}, until you take it back."
        case Topic.ENDED:
            return _ended(table, user, game)
        case Topic.CLOSING:
            left = duration(max((table.times.closes_at or 0) - moment.now, 0))
            return f"{game} closes in {left}, {why_closing(table)}."
        case Topic.SUSPENDED:
            return f"{game} was suspended, and is going on."
        case Topic.MISSING:
            days, names = absence.SILENCE // DAY, _names(table, absence.missing(table))
            choice = "You can go on with the stand-in, or cancel it under More."
            return f"{game} has waited {days} days for {names}. {choice}"
        case Topic.CANCEL_ASKED:
            asking = _names(table, (at for at in table.people.values() if table.seats[at].cancels))
            return f"{asking} asked to cancel {game}. Agree under More, or play on."
        case Topic.HOLIDAY:
            away = absence.on_holiday(table)
            back = max(moment.prefs(table.seats[number]).away_until or 0 for number in away)
            unless = "" if table.origin.is_arranged else ", unless you go on with the stand-in"
            names, left = _names(table, away), duration(max(back - moment.now, 0))
            days = absence.HOLIDAY // DAY
            return f"{game} is paused, with {names} away for {left}. It waits {days} days at most{unless}."
        case Topic.STOOD_IN:
            return f"the stand-in moved for you in {game}, as your time ran out."
        case Topic.COMPUTER_SEATED:
            who = listed(
                "a player who left" if name == ANONYMOUS else f"{defused(name)}, who resigned"
                for seat, name in zip(table.seats, table.names, strict=True)
                if seat.level and (seat.resigned or name == ANONYMOUS)
            )
            if why_unrated(table) in (Unrated.COMPUTER, Unrated.BY_CHOICE):
                return f"in {game}, a computer now plays for {who}. The game won't be rated."
            return f"in {game}, a computer now plays for {who}. The game can still be rated."
        case Topic.STARTED:
            return f"{game} has started."
        case Topic.DECLINED:
            users = (each.user for each in table.guests.invitations if each.answer is Answer.DECLINED)
            declined = listed(defused(table.guest_names[each]) for each in users)
            return f"{declined or 'Someone'} declined your invitation to {game}."
        case Topic.REMOVED:
            return f"the host removed you from a {table.short_title} lobby."


def _line(news: News, user: int, is_first: bool) -> str:
    table, moment, topics, _ = news
    name = f"{table.short_title} {table.number}"
    if table.is_broken and table.is_open:
        suspended = f"{name} is suspended, as I can't replay its moves."
        if table.times.closes_at:
            return f"{suspended} It closes within a week, {why_closing(table)}."
        return f"{suspended} I'll call you when it goes on and the move is yours."
    if table.is_broken and table.status is Status.FINISHED:
        return f"{name} has news, but its moves no longer replay."
    said: list[str] = []
    for topic in topics:
        words = _sentence(topic, table, user, moment, "this game" if said else _game(table, user))
        follows_mention = is_first and not said
        said.append(words if follows_mention or topic in _NAME_FIRST else words[:1].upper() + words[1:])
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


def _row(news: News, is_one_of_several: bool) -> Row:
    table, topic = news.table, news.topics[0]
    main, *others = _buttons(table, topic)
    if topic is Topic.INVITED and news.is_new_to_it and table.presenter.lesson:
        others.insert(0, learn_button(table.game)._replace(style="primary"))
    if is_one_of_several:
        main = main._replace(label=f"{main.label} · {table.short_title} {table.number}")
    return Row([main, *others, *([link_button(table)] if table.posting.has_table else [])])


def alert_screen(
    first: Alert,
    games: Sequence[News],
    series: Sequence[tuple[Alert, Series]],
    now: float,
    is_first_direct: bool = False,
) -> Screen:
    """One person's alerts: a line for each series and each game, and buttons for the first few."""
    is_mention, lines, untold = first.means is Notify.MENTION, [], list(games)
    for alert, each in series:
        firsts = [news for news in games if news.topics == [Topic.TURN] and each.began(alert, news.table)]
        untold = [news for news in untold if news not in firsts]
        lines.append(each.line(alert, now))
        if firsts:
            due = _due(firsts[0].table, alert.user, firsts[0].moment.now)
            lines[-1] += f" Your move in {counted(len(firsts), 'game')}{due}."
    for news in untold:
        lines.append(_line(news, first.user, is_first=is_mention and not lines))
    count = len(lines)
    while length("\n".join(lines)) > _ROOM:
        lines.pop()
    buttons = [_row(news, len(games) > 1) for news in games]
    buttons += [each.row(alert, len(series) > 1) for alert, each in series]
    if games and (count > len(lines) or len(games) > ROW):
        total = counted(len(games), "game")
        lines.append(f"That is {total} in all: /games has a button for each that is open.")
    if is_first_direct:
        lines.append(_HOW_TO_STOP)
    words, rows = "\n".join(lines), buttons[:ROW]
    if not is_mention:
        return plain(words, *rows)
    if first.topic == Topic.OPEN_LOBBY:
        return replace(plain(f"<@&{first.user}> {words}", *rows), pings_role=first.user)
    return replace(plain(f"<@{first.user}> {words}", *rows), pings_user=first.user)
