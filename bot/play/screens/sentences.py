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
from render.language import capitalized, lazy, tr, trn
from render.text import signed

_ROOM = MAX_PLAIN_TEXT - 200  # less a mention and the last lines
_HOW_TO_STOP = lazy(
    "I write because you play games with me. To change or stop these messages, type /settings."
)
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
    own, in_alert = table.seat_held_by(user), table.origin.in_alert
    title = in_alert(game=table.short_title) if in_alert else table.short_title
    if own is None or not table.deal.position:
        return title
    team = _team(table, own)
    names = _names(table, (number for number in range(len(table.seats)) if number not in team))
    if not names:
        return title if in_alert else tr("your {game} solitaire", game=title)
    return tr("{game} against {names}", game=title, names=names)


def _due(table: Table, user: int, now: float) -> str:
    wait = next(seat.wait for seat in table.seats if seat.user == user)
    if wait and wait.is_uncalled and (move_time := table.pace.timing.move):  # from this alert on
        return ", " + tr("due in {time}", time=duration(move_time))
    if not wait or not wait.deadline or table.posting.paused_at:
        return ""
    return ", " + tr("due in {time}", time=duration(max(wait.deadline - now, 0)))


def _result(table: Table, user: int, game: str) -> str:
    number = [seat.user for seat in table.seats].index(user)
    own, winners = table.results[number], [each.seat for each in table.results if each.won]
    won = tr("Nobody won.")
    if winners:
        won = trn("{names} won.", "{names} won.", len(winners), names=_names(table, winners))
    if table.seats[number].resigned:
        said = tr("{game}, from which you resigned, is over.", game=game) + " " + won
    elif not table.position.outcome and len(table.seats) == 2:
        said = tr("you won {game}, who resigned.", game=game)
    elif not own.won:
        said = (
            trn(
                "you came {place} in {game}, with {count} point.",
                "you came {place} in {game}, with {count} points.",
                own.score,
                place=ordinal(own.place),
                game=game,
            )
            + " "
            + won
        )
    elif len(winners) > len(_team(table, number)):
        said = trn(
            "you tied for first in {game}, with {count} point.",
            "you tied for first in {game}, with {count} points.",
            own.score,
            game=game,
        )
    else:
        said = trn(
            "you won {game}, with {count} point.",
            "you won {game}, with {count} points.",
            own.score,
            game=game,
        )
    if own.rating_after is None or own.rating_before is None:
        return said
    rating, change = own.rating_after, signed(own.rating_after - own.rating_before)
    return said + " " + tr("Your rating is {rating} ({change}).", rating=rating, change=change)


def _ended(table: Table, user: int, game: str) -> str:
    if table.status is Status.FINISHED:
        return _result(table, user, game)
    if table.closed_for is Closed.VOIDED:
        return tr("a server manager voided the result of {game}. It no longer counts.", game=game)
    if table.closed_for is Closed.LOBBY_EXPIRED:
        return tr("the {game} lobby expired before its game began.", game=table.short_title)
    if table.closed_for is Closed.LOBBY_CANCELLED:
        return tr("the {game} lobby was cancelled.", game=table.short_title)
    return tr("{game} has ended. {why}", game=game, why=why_closed(table))


def _sentence(topic: Topic, table: Table, user: int, moment: Moment, game: str) -> str:
    """`game` is "Thricewise against Ann" at first, and after that "this game"."""
    host = _names(table, (number for each, number in table.people.items() if each == table.host)) or tr(
        "Someone"
    )
    match topic:
        case Topic.TURN:
            return tr("your move in {game}{due}.", game=game, due=_due(table, user, moment.now))
        case Topic.REMINDER:
            return tr(
                "a reminder: it is still your move in {game}{due}.",
                game=game,
                due=_due(table, user, moment.now),
            )
        case Topic.NUDGE:
            return tr(
                "a nudge: it is still your move in {game}{due}.", game=game, due=_due(table, user, moment.now)
            )
        case Topic.INVITED:
            if table.invited[user].is_rematch:
                return tr(
                    "{host} asks you for a rematch at {game}, with {move_time}.",
                    host=host,
                    game=game,
                    move_time=MOVE_TIMES[table.pace],
                )
            return tr(
                "{host} invites you to {game}, with {move_time}.",
                host=host,
                game=game,
                move_time=MOVE_TIMES[table.pace],
            )
        case Topic.READY:
            step = (
                tr("Choose teams, and press Start.")
                if starting.has_teams_to_choose(table)
                else tr("Press Start.")
            )
            return tr("everyone is here for {game}. {step}", game=game, step=lobby.obstacle(table) or step)
        case Topic.OPEN_LOBBY:
            return tr(
                "{host} is looking for players for {game}, with {move_time}.",
                host=host,
                game=game,
                move_time=MOVE_TIMES[table.pace],
            )
        case Topic.HELD:
            return tr("the stand-in has your seat in {game}, until you take it back.", game=game)
        case Topic.ENDED:
            return _ended(table, user, game)
        case Topic.CLOSING:
            left = duration(max((table.times.closes_at or 0) - moment.now, 0))
            return tr("{game} closes in {time}, {why}.", game=game, time=left, why=why_closing(table))
        case Topic.SUSPENDED:
            return tr("{game} was suspended, and is going on.", game=game)
        case Topic.MISSING:
            days, names = absence.SILENCE // DAY, _names(table, absence.missing(table))
            return tr(
                "{game} has waited {days} days for {names}. You can go on with the stand-in, or cancel it "
                "under More.",
                game=game,
                days=days,
                names=names,
            )
        case Topic.CANCEL_ASKED:
            asking = _names(table, (at for at in table.people.values() if table.seats[at].cancels))
            return tr(
                "{names} asked to cancel {game}. Agree under More, or play on.", names=asking, game=game
            )
        case Topic.HOLIDAY:
            away = absence.on_holiday(table)
            back = max(moment.prefs(table.seats[number]).away_until or 0 for number in away)
            names, left = _names(table, away), duration(max(back - moment.now, 0))
            days = absence.HOLIDAY // DAY
            waits = tr("It waits {days} days at most, unless you go on with the stand-in.", days=days)
            if table.origin.is_arranged:
                waits = tr("It waits {days} days at most.", days=days)
            return (
                tr("{game} is paused, with {names} away for {time}.", game=game, names=names, time=left)
                + " "
                + waits
            )
        case Topic.STOOD_IN:
            return tr("the stand-in moved for you in {game}, as your time ran out.", game=game)
        case Topic.COMPUTER_SEATED:
            who = listed(
                tr("a player who left")
                if seat.name == ANONYMOUS
                else tr("{name}, who resigned", name=defused(name))
                for seat, name in zip(table.seats, table.names, strict=True)
                if seat.level and (seat.resigned or seat.name == ANONYMOUS)
            )
            if why_unrated(table) in (Unrated.COMPUTER, Unrated.BY_CHOICE):
                return tr(
                    "in {game}, a computer now plays for {who}. The game won't be rated.", game=game, who=who
                )
            return tr(
                "in {game}, a computer now plays for {who}. The game can still be rated.", game=game, who=who
            )
        case Topic.STARTED:
            return tr("{game} has started.", game=game)
        case Topic.DECLINED:
            users = (each.user for each in table.guests.invitations if each.answer is Answer.DECLINED)
            declined = listed(defused(table.guest_names[each]) for each in users)
            names = declined or tr("Someone")
            return tr("{names} declined your invitation to {game}.", names=names, game=game)
        case Topic.REMOVED:
            return tr("the host removed you from a {game} lobby.", game=table.short_title)


def _line(news: News, user: int, is_first: bool) -> str:
    table, moment, topics, _ = news
    game = f"{table.short_title} {table.number}"
    if table.is_broken and table.is_open:
        suspended = tr("{game} is suspended, as I can't replay its moves.", game=game)
        if table.times.closes_at:
            return suspended + " " + tr("It closes within a week, {why}.", why=why_closing(table))
        return suspended + " " + tr("I'll call you when it goes on and the move is yours.")
    if table.is_broken and table.status is Status.FINISHED:
        return tr("{game} has news, but its moves no longer replay.", game=game)
    said: list[str] = []
    for topic in topics:
        words = _sentence(topic, table, user, moment, tr("this game") if said else _game(table, user))
        follows_mention = is_first and not said
        said.append(words if follows_mention or topic in _NAME_FIRST else capitalized(words))
    return " ".join(said)


def _buttons(table: Table, topic: Topic) -> list[Button]:
    join = Button(tr("Join"), control("join", table.id), "success")
    if topic is Topic.INVITED:
        return [join, *answer_buttons(table)]
    if topic is Topic.OPEN_LOBBY:
        return [join]
    if topic is Topic.READY:
        return [Button(tr("Start"), control("start", table.id), "primary")]
    if topic is Topic.HELD:
        return [Button(tr("Take back my seat"), control("return", table.id), "success")]
    if topic is Topic.MISSING:
        return [stand_in_button(table), Button(tr("More"), control("more", table.id))]
    if table.status is Status.FINISHED:
        return [Button(tr("Result"), control("seen", table.id), "primary")]
    if table.status is Status.PLAYING and topic is not Topic.REMOVED and not table.is_broken:
        return [play_button(table)]
    return [Button(tr("OK"), control("seen", table.id))]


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
            lines[-1] += " " + trn(
                "Your move in {count} game{due}.", "Your move in {count} games{due}.", len(firsts), due=due
            )
    for news in untold:
        lines.append(_line(news, first.user, is_first=is_mention and not lines))
    count = len(lines)
    while length("\n".join(lines)) > _ROOM:
        lines.pop()
    buttons = [_row(news, len(games) > 1) for news in games]
    buttons += [each.row(alert, len(series) > 1) for alert, each in series]
    if games and (count > len(lines) or len(games) > ROW):
        lines.append(
            trn(
                "That is {count} game in all: /games has a button for each that is open.",
                "That is {count} games in all: /games has a button for each that is open.",
                len(games),
            )
        )
    if is_first_direct:
        lines.append(_HOW_TO_STOP())
    words, rows = "\n".join(lines), buttons[:ROW]
    if not is_mention:
        return plain(words, *rows)
    if first.topic == Topic.OPEN_LOBBY:
        return replace(plain(f"<@&{first.user}> {words}", *rows), pings_role=first.user)
    return replace(plain(f"<@{first.user}> {words}", *rows), pings_user=first.user)
