"""Alerts, in sentences that a lock screen can show: no formatting, and times in words.

They say only what the table does.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.screens.controls import control
from bot.screens.parts import MAX_PLAIN_TEXT, ROW, Button, Row, Screen, length, plain
from bot.screens.reasons import MOVE_TIMES, why_closed, why_closing
from bot.screens.table import link_button, play_button, stand_in_button
from bot.tables import absence, lobby, starting
from bot.tables.alerts import Alert, Topic
from bot.tables.model import ANONYMOUS, Answer, Closed, Moment, Seat, Status, Table, Unrated
from bot.tables.origins import LeagueGame
from bot.tables.pace import DAY
from bot.tables.prefs import Notify
from bot.tables.results import why_unrated
from bot.text import duration, escaped, listed, ordinal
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


def _names(seats: Iterable[Seat]) -> str:
    return listed(escaped(seat.name) for seat in seats)


def _team(table: Table, number: int) -> Sequence[int]:
    return next(team for team in table.rules.teams(table.position.setup) if number in team)


def _game(table: Table, user: int) -> str:
    own = [number for number, seat in enumerate(table.seats) if seat.user == user]
    title = f"{table.origin.kind} {table.short_title}".strip()
    if not own or not table.replayed:
        return title
    team = _team(table, own[0])
    rivals = _names(seat for number, seat in enumerate(table.seats) if number not in team)
    return f"{title} against {rivals}" if rivals else f"your {title} solitaire"


def _due(about: About) -> str:
    wait = about.table.seats[about.number].wait
    if not wait or not wait.deadline or about.table.posting.paused_at:
        return ""
    return f", due in {duration(max(wait.deadline - about.moment.now, 0))}"


def _host(table: Table) -> str:
    return _names(seat for seat in table.seats if seat.user and seat.user == table.host) or "someone"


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
    champions = _names(table.seats[seat] for seat in winners) or "Nobody"
    if table.seats[number].resigned:
        said = f"{about.game}, from which you resigned, is over. {champions} won."
    elif not table.position.outcome:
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
    left = [seat for seat in table.seats if seat.level and (seat.resigned or seat.name == ANONYMOUS)]
    who = listed(
        "a player who left" if seat.name == ANONYMOUS else f"{escaped(seat.name)}, who resigned"
        for seat in left
    )
    if why_unrated(table) in (Unrated.COMPUTER, Unrated.BY_CHOICE):
        return f"in {about.game}, a computer now plays for {who}. The game won't be rated."
    return f"in {about.game}, a computer now plays for {who}. The game can still be rated."


def _holiday(about: About) -> str:
    seats = [about.table.seats[number] for number in absence.on_holiday(about.table)]
    back = max(about.moment.prefs(seat).away_until or 0 for seat in seats)
    return (
        f"{about.game} is paused, with {_names(seats)} away for {duration(max(back - about.moment.now, 0))}. "
        f"It waits {absence.HOLIDAY // DAY} days at most, unless you go on with the stand-in."
    )


def _closing(about: About) -> str:
    left = duration(max((about.table.closes_at or 0) - about.moment.now, 0))
    return f"{about.game} closes in {left}, {why_closing(about.table)}."


def _missing(about: About) -> str:
    names = _names(about.table.seats[number] for number in absence.missing(about.table))
    return (
        f"{about.game} has waited {absence.SILENCE // DAY} days for {names}. "
        "You can go on with the stand-in, or cancel it under More."
    )


def _suspended(table: Table) -> str:
    said = f"{table.short_title} {table.id} is suspended, as I can't replay its moves."
    if table.closes_at:
        return f"{said} It closes within a week, {why_closing(table)}."
    return f"{said} I'll call you when it goes on and the move is yours."


def _cancel_asked(about: About) -> str:
    asking = _names(seat for seat in about.table.seats if seat.person and seat.cancels)
    return f"{asking} asked to cancel {about.game}. Agree under More, or play on."


def _declined(about: About) -> str:
    declined = listed(
        escaped(each.name) for each in about.table.invitations if each.answer is Answer.DECLINED
    )
    return f"{declined or 'someone'} declined your invitation to {about.game}."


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


def _capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def _line(lot: Sequence[News], user: int) -> str:
    table, moment, topics = lot[0]
    if table.is_broken and table.is_open:
        return _suspended(table)
    if _is_league_start(lot[0]):
        return _league_started(lot, user)
    if table.is_broken and table.status is Status.FINISHED:
        return f"there is news of {table.short_title} {table.id}, but its moves no longer replay."
    first, *rest = topics
    said = [_SENTENCES[first](About(table, user, moment, _game(table, user)))]
    said += [_capitalised(_SENTENCES[topic](About(table, user, moment, "this game"))) for topic in rest]
    return " ".join(said)


def _is_league_start(news: News) -> bool:
    is_start = Topic.STARTED in news.topics and set(news.topics) <= {Topic.STARTED, Topic.TURN}
    return is_start and isinstance(news.table.origin, LeagueGame)


def _league_started(lot: Sequence[News], user: int) -> str:
    table, moment, _ = lot[0]
    rivals = {seat.owner: seat for each in lot for seat in each.table.seats if seat.user != user}
    games = "a game" if len(lot) == 1 else "games"
    against = _names(rivals.values())
    said = f"the {table.short_title} league has started, with {games} against {against}."
    if awaited := sum(Topic.TURN in each.topics for each in lot):
        return f"{said} Your move in {counted(awaited, 'game')}{_due(About(table, user, moment, ''))}."
    return f"{said} I'll tell you when it is your move."


def _buttons(table: Table, topic: Topic) -> list[Button]:
    join = Button("Join", control("join", table.id), "success")
    if topic is Topic.INVITED:
        return [join, Button("Decline", control("decline", table.id))]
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
        main = main._replace(label=f"{main.label} · {table.short_title} {table.id}")
    return Row([main, *others, *([link_button(table)] if table.posting.has_table else [])])


def _lots(standing: Sequence[tuple[Alert, Table, Moment]]) -> list[list[News]]:
    """What each line is about, the most wanted first: one game, or all those that a league has started."""
    by_game: dict[int, News] = {}
    for alert, table, moment in sorted(standing, key=lambda each: list(Topic).index(each[0].topic)):
        by_game.setdefault(table.id, News(table, moment, [])).topics.append(alert.topic)
    lots: dict[object, list[News]] = {}
    for game_id, news in by_game.items():
        lots.setdefault(news.table.origin if _is_league_start(news) else game_id, []).append(news)
    return list(lots.values())


def alert_screen(standing: Sequence[tuple[Alert, Table, Moment]]) -> Screen:
    """One person's alerts: a line for each game, and buttons for the first few."""
    lots, first = _lots(standing), standing[0][0]
    games, lines = [lot[0] for lot in lots], [_line(lot, first.user) for lot in lots]
    while length("\n".join(lines)) > _ROOM:
        lines.pop()
    words = "\n".join([lines[0], *map(_capitalised, lines[1:])])
    if len(games) > min(len(lines), ROW):
        words += f"\nThat is {sum(map(len, lots))} games in all: /games has a button for each that is open."
    if first.means is not Notify.MENTION:
        words = _capitalised(words)
    else:
        words = f"<@&{first.user}> {words}" if first.topic is Topic.OPEN_LOBBY else f"<@{first.user}> {words}"
    return plain(words, *(_row(table, topics[0], len(games) > 1) for table, _, topics in games[:ROW]))
