"""Gathering players."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase

from bot.chat.parts import option_name
from bot.limits import Refusal
from bot.play.model.pace import Pace
from bot.play.model.seat import Answer, Invitation, Seat, computer_name
from bot.play.model.table import Closed, Posting, Table, Terms, Times, Unrated
from bot.text import escaped, listed
from render.language import tr, trn
from rules.computer import Level
from rules.errors import BadSetup
from rules.game import AT_ONCE, AnyGame, Setup

SMALLEST = 2  # a game of one starts without a lobby
ANSWER_FIRST = 20  # seconds; if the answer that posts a new game is lost, it is posted after this


def new_table(
    game: AnyGame,
    *,
    guild: int,
    host: int | None,
    channel: int | None,
    now: float,
    pace: Pace = Pace.NO_CLOCK,
) -> Table:
    """An empty lobby with the usual options. With no channel, it is played privately."""
    terms, posting = Terms(game.name, game.revision, pace), Posting(channel, not_before=now + ANSWER_FIRST)
    return Table(guild=guild, host=host, terms=terms, times=Times(now), posting=posting)


def is_for_several(game: AnyGame) -> bool:
    return game.players[-1] >= SMALLEST


def _reason(error: BadSetup) -> str:
    parts = dict(error.parts)
    for key in parts.keys() & {"option", "options"}:
        parts[key] = re.sub(r"\w+", lambda name: option_name(name[0]), str(parts[key]))
    why = tr(error.reason, **parts)
    return tr("That makes no game: {why}.", why=why)


def setups(game: AnyGame, options: Mapping[str, int], sizes: Sequence[int] = ()) -> list[Setup]:
    """The ways to play with these options, by default one for each size of lobby that they allow."""
    found, errors = [], []
    for players in sizes or range(SMALLEST, game.players.stop):
        try:
            found.append(game.setup(players, options))
        except BadSetup as error:
            errors.append(error)
    if not found:
        raise Refusal(_reason(errors[0]))
    return found


def _largest(table: Table) -> Setup:
    return setups(table.rules, table.terms.options)[-1]


def team_count(table: Table) -> int:
    """How many teams there are to choose from: none unless the game is played with partners."""
    largest = _largest(table)
    teams = table.rules.teams(largest)
    return len(teams) if len(teams) < largest.players else 0


def obstacle(table: Table) -> str:
    """Why the game can't start as it stands, or ""."""
    if not table.people:
        return tr("Nobody has joined yet. Press **Join** to take a seat.")
    if table.invited:
        return tr(
            "Waiting for {names} to answer.",
            names=listed(escaped(table.guest_names[user]) for user in table.invited),
        )
    if len(table.seats) < SMALLEST:
        return tr("It takes at least two. Invite someone, wait for anyone to join, or play the computer.")
    try:
        setup = table.rules.setup(len(table.seats), table.terms.options)
    except BadSetup as error:
        return tr("{reason} The options are under **For the host**.", reason=_reason(error))
    teams = table.rules.teams(setup)
    if len({seat.team for seat in table.seats} - {None}) > len(teams):
        return tr(
            "{players} players make only {teams} teams. Someone must change team.",
            players=setup.players,
            teams=len(teams),
        )
    return ""


def check_gathering(table: Table) -> None:
    if not table.is_lobby:
        raise Refusal(tr("This game has already started.") if table.is_open else tr("This lobby is closed."))


def check_host(table: Table, user: int) -> None:
    check_gathering(table)
    if user != table.host:
        raise Refusal(tr("Only whoever opened this lobby can do that."))


def check_steering(table: Table, user: int) -> None:
    check_gathering(table)
    if user != table.host and user not in table.people:
        raise Refusal(tr("Only those in this game can do that. Press **Join** first."))


def seat_of(table: Table, user: int) -> int:
    check_gathering(table)
    if user not in table.people:
        raise Refusal(tr("You're not seated in this game. Press **Join** to take a seat."))
    return table.people[user]


def free_seats(table: Table) -> int:
    """Those that are neither taken nor held."""
    return _largest(table).players - len(table.seats) - len(table.invited)


def is_open_to_all(table: Table) -> bool:
    return table.is_lobby and not table.guests.invite_only and free_seats(table) > 0


def _with(table: Table, seat: Seat) -> Table:
    if free_seats(table) <= 0:
        seats = _largest(table).players
        if table.invited:
            raise Refusal(
                tr(
                    "This table is full: it has {seats} seats, some of them held for those invited.",
                    seats=seats,
                )
            )
        raise Refusal(tr("This table is full: it has {seats} seats.", seats=seats))
    return replace(table, seats=(*table.seats, seat)).changed()


def _less_seat(table: Table, number: int) -> Table:
    return replace(table, seats=table.seats[:number] + table.seats[number + 1 :]).changed()


def invitation_of(table: Table, user: int) -> Invitation | None:
    return next((each for each in table.guests.invitations if each.user == user), None)


def with_invitation(table: Table, invitation: Invitation) -> Table:
    """In place of any other to the same person."""
    by_user = {each.user: each for each in (*table.guests.invitations, invitation)}
    return table.edit_guests(invitations=tuple(by_user.values())).changed()


def join(table: Table, user: int, name: str, username: str = "", is_welcome: bool = False) -> Table:
    """`is_welcome` lets someone into a closed lobby without an invitation."""
    check_gathering(table)
    if user in table.people:
        raise Refusal(tr("You're already seated."))
    if invitation := invitation_of(table, user):
        if invitation.answer is Answer.REMOVED:
            raise Refusal(tr("Whoever opened this lobby has removed you from it."))
        table = with_invitation(table, invitation._replace(answer=Answer.JOINED))
    elif table.guests.invite_only and user != table.host and not is_welcome:
        raise Refusal(
            tr(
                "This game is for those who were invited. Start your own with `/{command} start`.",
                command=table.game,
            )
        )
    return _with(table, Seat(name, user, username))


def leave(table: Table, user: int) -> Table:
    """Give up a seat, or one that is being held."""
    if user not in table.invited:
        table = _less_seat(table, seat_of(table, user))
    if invitation := invitation_of(table, user):
        return with_invitation(table, invitation._replace(answer=Answer.DECLINED))
    return table


def without(table: Table, user: int) -> Table:
    """For someone who has gone for good. Their lobby passes to the next person seated, or closes."""
    if user in table.people or user in table.invited:
        table = leave(table, user)
    if user != table.host:
        return table
    if not table.people:
        return table.closed(Closed.LOBBY_CANCELLED)
    return replace(table, host=next(iter(table.people))).changed()


def decline(table: Table, user: int) -> Table:
    check_gathering(table)
    if user not in table.invited:
        raise Refusal(tr("You have no invitation to this game that waits for an answer."))
    return leave(table, user)


def remove(table: Table, host: int, user: int) -> Table:
    check_host(table, host)
    if user in table.people and user != host:
        seat = table.seats[number := table.people[user]]
        invitation = invitation_of(table, user) or Invitation(user, seat.name, None, username=seat.username)
        table = _less_seat(table, number)
    elif user in table.invited:
        invitation = table.invited[user]
    else:
        raise Refusal(tr("They have already left."))
    return with_invitation(table, invitation._replace(answer=Answer.REMOVED))


def open_up(table: Table, user: int) -> Table:
    check_host(table, user)
    return table.edit_guests(invite_only=False).changed()


def others_seated(table: Table, user: int | None) -> bool:
    return any(person != user for person in table.people)


def set_rated(table: Table, user: int, rated: bool) -> Table:
    check_host(table, user)
    if rated and others_seated(table, user):
        raise Refusal(tr("Others joined this game as an unrated one, so it stays unrated."))
    return replace(table, unrated=None if rated else Unrated.BY_CHOICE).changed()


def _is_playable(table: Table) -> bool:
    try:
        setups(table.rules, table.terms.options)
    except Refusal:
        return False
    return True


def at_once_by_default(table: Table) -> Table:
    """Unless its game, its pace or the options that were chosen say otherwise."""
    if AT_ONCE in table.terms.options or table.pace is Pace.LIVE:
        return table
    changed = table.edit_terms(options={**table.terms.options, AT_ONCE: True}, is_at_once_by_default=True)
    return changed if _is_playable(changed) else table


def as_chosen(table: Table) -> Table:
    if not table.terms.is_at_once_by_default:
        return table
    options = {name: value for name, value in table.terms.options.items() if name != AT_ONCE}
    return table.edit_terms(options=options, is_at_once_by_default=False)


def set_option(table: Table, user: int, name: str, value: int | None) -> Table:
    """With None, to its default. Anyone seated may say whether to play all at once."""
    (check_steering if name == AT_ONCE else check_host)(table, user)
    changed = as_chosen(table)
    options = {key: each for key, each in changed.terms.options.items() if key != name}
    changed = changed.edit_terms(options=options if value is None else {**options, name: value})
    if table.terms.is_at_once_by_default:
        changed = at_once_by_default(changed)
    if free_seats(changed) < 0:  # which also refuses options that make no game
        raise Refusal(
            tr(
                "That is for {players} players at most. Someone must leave first.",
                players=_largest(changed).players,
            )
        )
    if team_count(changed) != team_count(table):
        changed = replace(changed, seats=tuple(replace(seat, team=None) for seat in changed.seats))
    return changed.changed()


def computers(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if seat.level]


def levels(table: Table) -> list[Level]:
    """Of the computers that were seated as such, in no seat's order."""
    return sorted(seat.level for seat in table.seats if seat.level and not seat.owner)


def with_names(table: Table) -> Table:
    """Computers are called by their level, and by a letter where two share one: a score often follows."""
    for level in Level:
        alike = [number for number, seat in enumerate(table.seats) if seat.level is level]
        for number, letter in zip(alike, ascii_uppercase, strict=False):
            table = table.edit_seat(number, name=computer_name(level, letter if len(alike) > 1 else ""))
    return table


def with_computer(table: Table, level: Level) -> Table:
    return with_names(_with(table, Seat("", level=level)))


def with_computers(table: Table, levels: Sequence[Level]) -> Table:
    if len(levels) > free_seats(table):
        seats = _largest(table).players
        raise Refusal(
            trn(
                "With these options there are {seats} seats, so there is room for {count} computer at most.",
                "With these options there are {seats} seats, so there is room for {count} computers at most.",
                free_seats(table),
                seats=seats,
            )
        )
    for level in levels:
        table = with_computer(table, level)
    return table


def add_computer(table: Table, user: int, seen: int) -> Table:
    """`seen` is how many computers the button was drawn beside, so that a double tap adds one."""
    check_steering(table, user)
    if seen != len(computers(table)):
        raise Refusal(tr("The computers here have just changed. Choose **Add computer** again for another."))
    return with_computer(table, Level.NORMAL)


def set_computer(table: Table, user: int, name: str, level: Level | None) -> Table:
    """Change a computer's level, or with None remove it."""
    check_steering(table, user)
    for number, seat in enumerate(table.seats):
        if seat.level and seat.name == name:
            changed = table.edit_seat(number, level=level).changed() if level else _less_seat(table, number)
            return with_names(changed)
    raise Refusal(tr("That computer has already been changed or removed."))


def choose_team(table: Table, user: int, team: int) -> Table:
    number = seat_of(table, user)
    if team >= team_count(table):
        raise Refusal(tr("This game has no such team."))
    if table.seats[number].team == team:
        raise Refusal(tr("You're already on that team."))
    if sum(seat.team == team for seat in table.seats) >= len(table.rules.teams(_largest(table))[0]):
        raise Refusal(tr("That team is full. Choose another."))
    return table.edit_seat(number, team=team).changed()


def check_may_cancel(table: Table, user: int, is_manager: bool) -> None:
    check_gathering(table)
    if user != table.host and not is_manager:
        raise Refusal(tr("Only whoever opened this lobby, or a server manager, can cancel it."))


def cancel(table: Table, user: int, is_manager: bool) -> Table:
    check_may_cancel(table, user, is_manager)
    return table.closed(Closed.LOBBY_CANCELLED)


def is_alone(table: Table) -> bool:
    return len(table.seats) == len(table.people) == 1 and not table.invited


def invite(table: Table, host: int, guests: Sequence[Invitation]) -> Table:
    """Hold a seat for each of them, and close the lobby to others."""
    check_host(table, host)
    for guest in guests:
        if guest.user in table.people:
            raise Refusal(tr("{name} is already seated.", name=escaped(guest.name)))
        if (earlier := invitation_of(table, guest.user)) and earlier.sent_at:
            raise Refusal(tr("{name} has already been invited to this game.", name=escaped(guest.name)))
    if len(guests) > (free := free_seats(table)):
        raise Refusal(
            trn(
                "This table has {count} free seat, so nobody was invited.",
                "This table has {count} free seats, so nobody was invited.",
                free,
            )
        )
    for guest in guests:
        table = with_invitation(table, guest)
    return table.edit_guests(invite_only=True)
