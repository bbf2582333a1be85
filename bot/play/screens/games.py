"""/games: a person's invitations and games, and the lobbies that they could join."""

from bot.chat.parts import Button, Option, Screen, Select, control, lines, pager, rows, say, screen
from bot.play.model import absence
from bot.play.model.table import Moment, Table
from bot.play.screens.reasons import MOVE_TIMES
from bot.play.screens.table import link
from bot.text import escaped, listed, short_name, when

GAMES_PAGE = 10


def _is_mine(table: Table, user: int) -> bool:
    wait = table.seats[table.people[user]].wait
    return bool(wait and not wait.move_at)


def _state(table: Table, user: int, moment: Moment) -> str:
    if user in table.invited:
        return "**you're invited**"
    if user not in table.people:
        return f"open to join, {MOVE_TIMES[table.pace]}"
    if table.is_lobby:
        return "in the lobby"
    seat = table.seats[table.people[user]]
    if table.deal.is_suspended:
        state = "⚠️ suspended: its moves don't replay"
    elif table.posting.failures and table.posting.is_blocked:
        state = "⚠️ paused: this server's AutoMod blocks its table"
    elif table.posting.failures:
        state = "⚠️ paused: I can't post in its channel"
    elif _is_mine(table, user):
        deadline = seat.wait and seat.wait.deadline
        state = f"**your move**, due {when(deadline)}" if deadline else "**your move**"
    elif absence.is_held(table, seat, moment):
        state = "the stand-in has your seat"
    else:
        state = "waiting for someone who is away" if absence.on_holiday(table) else "waiting for others"
    if table.times.closes_at:
        state += f"; closes {when(table.times.closes_at)}"
    asking = [escaped(short_name(table.names[at])) for at in table.people.values() if table.seats[at].cancels]
    return f"{state}; {listed(asking)} asked to cancel" if asking else state


def _line(table: Table, user: int, moment: Moment, server: str) -> str:
    others = [short_name(name) for at, name in enumerate(table.names) if table.seats[at].user != user]
    name = f"{table.short_title} {table.number}"
    words = [f"[{name}]({link(table)})" if table.posting.has_table else name]
    if table.origin.kind:
        words.append(f"({table.origin.kind})")
    if others:
        words.append(f"with {listed(map(escaped, others))}")
    if server:
        words.append(f"in {escaped(server)}")
    return f"- {' '.join(words)}: {_state(table, user, moment)}"


def _button(table: Table, user: int) -> Button:
    name = f"{table.short_title} {table.number}"
    if user not in table.people:
        is_invited = user in table.invited
        return Button(f"Join {name}", control("join", table.id), "success" if is_invited else "secondary")
    if table.is_lobby:
        return Button(name, link(table), "link")
    return Button(name, control("play", table.id), "primary" if _is_mine(table, user) else "secondary")


def games_screen(
    games: list[tuple[Table, Moment]], user: int, page: int, has_more: bool, servers: dict[int, str] | None
) -> Screen:
    """In a direct message, `servers` names each."""
    if not games:
        if servers is not None:
            return say("You have no open games. In a server, `/help` shows what you can start.")
        return say("You have no open games in this server. `/help` shows what you can start.")
    tables = [table for table, _ in games]
    movable = [table for table in tables if user in table.people and not table.origin.is_private]
    posts = [Option(f"{table.title}, game {table.number}", str(table.id)) for table in movable]
    post = Select("Post a table again, in this channel", control("post", "-"), posts)
    said = (_line(table, user, moment, (servers or {}).get(table.guild, "")) for table, moment in games)
    return screen(
        lines("### Your games", *said),
        *rows(_button(table, user) for table in tables),
        post if posts and servers is None else None,
        pager("games", (), page, has_more),
    )
