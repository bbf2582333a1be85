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
from render.widgets import Look


def scene_of(table: Table, seat: int | None, board: int | None = None) -> AnyScene:
    """By default, the board of the latest move."""
    board = table.position.latest if board is None else board
    ended = ending(table.results, [each.resigned for each in table.seats]) if table.results else None
    own = () if seat is None else plans.on_board(table.seats[seat], board)
    look = Look(table.names, table.terms.hints, ended, usernames=tuple(each.username for each in table.seats))
    return boards.scene_on(table.position, seat, look, board, own)


def title(table: Table, scene: AnyScene) -> str:
    stage = table.presenter.narrator.heading(scene) if table.is_open else "Game over"
    name = f"{table.short_title} {table.origin.label}".strip()
    return f"### {name} · {stage}"


def asking_to_cancel(table: Table, scene: AnyScene) -> str:
    names = [scene.who(number) for number, seat in enumerate(table.seats) if seat.person and seat.cancels]
    return f"{listed(names)} asked to cancel this game. Agree under **More**." if names else ""


def holidays(table: Table, scene: AnyScene, moment: Moment) -> list[str]:
    away = {number: moment.prefs(table.seats[number]).away_until or 0 for number in absence.on_holiday(table)}
    return [f"{scene.who(number)} is away until {when(until, 'D')}." for number, until in away.items()]


def missing(table: Table, scene: AnyScene) -> str:
    names = listed(map(scene.who, absence.missing(table)))
    return f"There has been no move from {names} for {absence.SILENCE // DAY} days or more."


def closing(table: Table) -> str:
    closes_at = table.times.closes_at
    return f"⚠️ This game closes {when(closes_at)}, {why_closing(table)}." if closes_at else ""


def replaced(table: Table, scene: AnyScene) -> str:
    """Who a computer has taken over from. Someone who was forgotten has lost their name as well."""
    gone = {scene.who(number): seat.user for number, seat in enumerate(table.seats) if seat.resigned}
    who = listed(
        f"{name}, who {'resigned' if user else 'left and had their name erased'}"
        for name, user in gone.items()
    )
    return f"A computer plays for {who}." if gone else ""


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
        f"The stand-in plays for {listed(held)} until they are back." if held else "",
        f"⏰ The stand-in moved for {listed(late)}." if late else "",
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
    return f"{waiting}, due {when(due[0])}." if due else f"{waiting}."
