"""/games: a person's invitations and games, and the lobbies that they could join."""

from bot.chat.parts import (
    Button,
    Option,
    Screen,
    Section,
    Select,
    Text,
    control,
    pager,
    say,
    screen,
)
from bot.play.model import absence
from bot.play.model.table import Moment, Table
from bot.play.screens.reasons import MOVE_TIMES
from bot.play.screens.table import link, link_button
from bot.text import escaped, listed, short_name, when
from render.language import lazy, tr
from render.text import format_number

GAMES_PAGE = 5  # a phone's screen, and well within Discord's limit on text


def _is_mine(table: Table, user: int) -> bool:
    wait = table.seats[table.people[user]].wait
    return bool(wait and not wait.move_at)


def _state(table: Table, user: int, moment: Moment) -> str:
    if user in table.invited:
        return tr("**you're invited**")
    if user not in table.people:
        return tr("open to join, {move_time}", move_time=MOVE_TIMES[table.pace])
    if table.is_lobby:
        return tr("in the lobby")
    seat = table.seats[table.people[user]]
    if table.deal.is_suspended:
        state = tr("⚠️ suspended: its moves don't replay")
    elif table.posting.paused_at and table.posting.is_blocked:
        state = tr("⚠️ paused: this server's AutoMod blocks its table")
    elif table.posting.paused_at:
        state = tr("⚠️ paused: I can't post in its channel")
    elif _is_mine(table, user):
        deadline = table.origin.ends_at if table.origin.is_private else seat.wait and seat.wait.deadline
        state = tr("**your move**, due {when}", when=when(deadline)) if deadline else tr("**your move**")
    elif absence.is_held(table, seat, moment):
        state = tr("the stand-in has your seat")
    elif absence.on_holiday(table):
        state = tr("waiting for someone who is away")
    else:
        due = min(filter(None, (each.wait and each.wait.deadline for each in table.seats)), default=None)
        state = tr("waiting for others, due {when}", when=when(due)) if due else tr("waiting for others")
    if table.times.closes_at:
        state = tr("{state}; closes {when}", state=state, when=when(table.times.closes_at))
    asking = [escaped(short_name(table.names[at])) for at in table.people.values() if table.seats[at].cancels]
    return tr("{state}; {names} asked to cancel", state=state, names=listed(asking)) if asking else state


def _score(table: Table, user: int) -> str:
    """Their own first, and then their opponents' in the order that they are named."""
    if not table.deal.position or user not in table.people:
        return ""
    own, scores = table.people[user], table.position.scores
    return " : ".join(format_number(scores[at]) for at in (own, *_others(table, user)[1]))


def _others(table: Table, user: int) -> tuple[list[int], list[int]]:
    """The seats of their partners, and of everyone else."""
    others = [at for at, seat in enumerate(table.seats) if seat.user != user]
    teams = table.rules.teams(table.position.setup) if table.deal.position else ()
    partners = [at for team in teams if table.people.get(user) in team for at in team if at in others]
    return partners, [at for at in others if at not in partners]


def _section(table: Table, user: int, moment: Moment, server: str) -> Section:
    name = f"{table.short_title} {table.number}"
    words = [f"**[{name}]({link(table)})**" if table.posting.has_table else f"**{name}**"]
    if table.origin.label:
        words.append(f"({table.origin.label})")
    beside, against = lazy("with {names}"), lazy("against {names}")
    for how, seats in zip((beside, against if table.is_dealt else beside), _others(table, user), strict=True):
        if seats:
            words.append(how(names=listed(escaped(short_name(table.names[at])) for at in seats)))
    if server:
        words.append(tr("in {server}", server=escaped(server)))
    state = " · ".join(filter(None, (_score(table, user), _state(table, user, moment))))
    return Section(f"{' '.join(words)}\n{state}", _button(table, user))


def _button(table: Table, user: int) -> Button:
    if user not in table.people:
        return Button(
            tr("Join"), control("join", table.id), "success" if user in table.invited else "secondary"
        )
    if table.is_lobby:
        return link_button(table)
    return Button(tr("Play"), control("play", table.id), "primary" if _is_mine(table, user) else "secondary")


def games_screen(
    games: list[tuple[Table, Moment]],
    others: list[Section],
    user: int,
    page: int,
    has_more: bool,
    servers: dict[int, str] | None,
) -> Screen:
    """In a direct message, `servers` names each."""
    if not games and not others:
        if servers is not None:
            return say(tr("You have no open games. `/help` shows what you can start."))
        return say(tr("You have no open games in this server. `/help` shows what you can start."))
    tables = [table for table, _ in games]
    movable = [table for table in tables if user in table.people and not table.origin.is_private]
    posts = [
        Option(tr("{game}, game {number}", game=table.title, number=table.number), str(table.id))
        for table in movable
    ]
    post = Select(tr("Post a table again, in this channel"), control("post", "-"), posts)
    return screen(
        Text(tr("### Your games")),
        *(_section(table, user, moment, (servers or {}).get(table.guild, "")) for table, moment in games),
        *others,
        post if posts and servers is None else None,
        pager("games", (), page, has_more),
    )
