"""What the table and the panel both say about how a game stands."""

from bot.games import boards
from bot.games.presenter import AnyScene
from bot.play.model import absence, plans
from bot.play.model.table import MadeBy, Moment, Table
from bot.play.screens.one_screen import Line, pinned
from bot.play.screens.reasons import why_closing
from bot.play.screens.result import ending
from bot.text import listed, when
from bot.times import DAY
from render.language import tr
from render.widgets import Look


def scene_of(table: Table, seat: int | None, board: int | None = None) -> AnyScene:
    """By default, the board of the latest move."""
    board = table.position.latest if board is None else board
    ended = ending(table.results, [each.resigned for each in table.seats]) if table.results else None
    own = () if seat is None else plans.on_board(table.seats[seat], board)
    look = Look(table.names, table.terms.hints, ended, usernames=tuple(each.username for each in table.seats))
    return boards.scene_on(table.position, seat, look, board, own)


def title(table: Table, scene: AnyScene) -> str:
    stage = table.presenter.narrator.heading(scene) if table.is_open else tr("Game over")
    return f"### {table.title_with_origin} · {stage}"


def asking_to_cancel(table: Table, scene: AnyScene) -> str:
    names = [scene.who(number) for number, seat in enumerate(table.seats) if seat.person and seat.cancels]
    return (
        tr("{names} asked to cancel this game. Agree under **More**.", names=listed(names)) if names else ""
    )


def holidays(table: Table, scene: AnyScene, moment: Moment) -> list[str]:
    away = {number: moment.prefs(table.seats[number]).away_until or 0 for number in absence.on_holiday(table)}
    return [
        tr("{who} is away until {when}.", who=scene.who(number), when=when(until, "D"))
        for number, until in away.items()
    ]


def missing(table: Table, scene: AnyScene) -> str:
    names = listed(map(scene.who, absence.missing(table)))
    return tr(
        "There has been no move from {names} for {days} days or more.",
        names=names,
        days=absence.SILENCE // DAY,
    )


def closing(table: Table) -> str:
    closes_at = table.times.closes_at
    return (
        tr("⚠️ This game closes {when}, {why}.", when=when(closes_at), why=why_closing(table))
        if closes_at
        else ""
    )


def replaced(table: Table, scene: AnyScene) -> str:
    """Who a computer has taken over from. Someone who was forgotten has lost their name as well."""
    gone = {scene.who(number): seat.user for number, seat in enumerate(table.seats) if seat.resigned}
    who = listed(
        tr("{name}, who resigned", name=name)
        if user
        else tr("{name}, who left and had their name erased", name=name)
        for name, user in gone.items()
    )
    return tr("A computer plays for {who}.", who=who) if gone else ""


def absences(table: Table, scene: AnyScene, moment: Moment, start: int) -> list[Line]:
    """Who isn't making their own moves, and who asks to cancel."""
    stood_in = {entry.seat for entry in table.log[start:] if entry.by is MadeBy.STAND_IN}
    held, late = [], []
    for number, seat in enumerate(table.seats):
        if seat.resigned:
            continue
        if absence.is_held(table, seat, moment):
            held.append(scene.who(number))
        elif number in stood_in:
            late.append(scene.who(number))
    return pinned(
        closing(table),
        asking_to_cancel(table, scene),
        *holidays(table, scene, moment),
        replaced(table, scene),
        tr("The stand-in plays for {names} until they are back.", names=listed(held)) if held else "",
        tr("⏰ The stand-in moved for {names}.", names=listed(late)) if late else "",
    )


def awaited(table: Table, scene: AnyScene, mention: bool) -> str:
    """Who must move, and by when."""
    names, deadlines = [], []
    for number in table.waiting:
        seat = table.seats[number]
        names.append(f"<@{seat.person}>" if mention and seat.person else scene.who(number))
        deadlines.append(seat.wait.deadline if seat.wait and not table.posting.paused_at else None)
    due = sorted(set(filter(None, deadlines)))
    if due and due[-1] - due[0] > 60:  # each has a deadline of their own
        names = [f"{name} ({when(at)})" if at else name for name, at in zip(names, deadlines, strict=True)]
        due = []
    waiting = boards.waiting_for(table.position, scene, listed(names))
    return tr("{waiting}, due {when}.", waiting=waiting, when=when(due[0])) if due else f"{waiting}."
