"""What the table and the panel both say about a game."""

from bot.chat.parts import lines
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

_RECAP = 12  # moves told to someone who goes by words
_MADE_FOR_YOU = {
    MadeBy.STAND_IN: "⏰ The stand-in moved for you.",
    MadeBy.PLAN: "✏️ Your plan was played.",
    MadeBy.FORCED: "You had no choice, so your move was made for you.",
}


def scene_of(table: Table, seat: int | None, board: int | None = None) -> AnyScene:
    """By default, the board of the latest move."""
    board = table.position.latest if board is None else board
    ended = ending(table.results, [each.resigned for each in table.seats]) if table.results else None
    own = () if seat is None else plans.on_board(table.seats[seat], board)
    look = Look(table.names, table.terms.hints, ended, usernames=tuple(each.username for each in table.seats))
    return boards.scene_on(table.position, seat, look, board, own)


def title(table: Table, scene: AnyScene) -> str:
    stage = table.presenter.narrator.heading(scene) if table.is_open else "Game over"
    name = f"{table.short_title} {table.origin.kind}".strip()
    return f"### {name} · {stage}"


def _moves(table: Table, board: int | None, start: int = 0) -> list[int]:
    """Where a board's moves are in the log; with None, every board's."""
    history = table.position.history
    return [at for at in range(start, len(history)) if board in (None, history[at].board)]


def last_move(table: Table, seat: int, board: int | None = None) -> int:
    """Where in the log the latest move that a seat's player made is; 0 if there is none."""
    numbers = reversed(_moves(table, board))
    return next((at for at in numbers if table.log[at].seat == seat and table.log[at].by is MadeBy.PLAYER), 0)


def table_start(table: Table) -> int:
    """The table tells what those who must move have missed."""
    latest = {entry.seat: at for at, entry in enumerate(table.log)}
    people = [seat for seat in table.waiting if table.seats[seat].person] or table.waiting
    return min((latest.get(seat, 0) for seat in people), default=max(len(table.log) - len(table.seats), 0))


def account(
    table: Table, scene: AnyScene, start: int, own: int | None = None, board: int | None = None
) -> list[str]:
    """Each move from `start` on, in full. Only its owner hears that a move was a plan."""
    told = []
    for at in _moves(table, board, start):
        entry, played = table.log[at], table.position.history[at]
        said = lines(*(table.presenter.narrator.tell(scene, event) for event in played.events)).words
        if entry.by is MadeBy.STAND_IN:
            said = f"⏰ The stand-in moved for {scene.who(entry.seat)}. {said}".strip()
        elif entry.by is MadeBy.PLAN and entry.seat == own:
            said = f"✏️ As you planned: {said}"
        if said:
            placed = (boards.on_board(table.position, played.board, line) for line in said.splitlines())
            told.append("\n".join(placed) if board is None else said)
    return told


def briefly(table: Table, scene: AnyScene, start: int, board: int | None = None) -> list[Line]:
    position, told = table.position, []
    for at in _moves(table, board, start):
        played = position.history[at]
        for said in filter(None, (table.presenter.narrator.brief(scene, event) for event in played.events)):
            told.append(Line(boards.on_board(position, played.board, said) if board is None else said))
    return told


def since_last_move(
    table: Table, scene: AnyScene, seat: int, in_full: bool, board: int | None = None
) -> list[Line]:
    """A player's news, from the last move that they made themselves."""
    start = last_move(table, seat, board)
    made = {table.log[at].by for at in _moves(table, board, start) if table.log[at].seat == seat}
    told = pinned(next((words for by, words in _MADE_FOR_YOU.items() if by in made), ""))
    if not in_full:
        return told + briefly(table, scene, start, board)
    recap = account(table, scene, start, seat, board)[-_RECAP:]
    return told + [Line(each) for said in recap for each in said.splitlines()]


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


def absences(table: Table, scene: AnyScene, moment: Moment, start: int) -> list[Line]:
    """Who isn't making their own moves, and who asks to cancel."""
    stood_in = {entry.seat for entry in table.log[start:] if entry.by is MadeBy.STAND_IN}
    resigned, held, late = [], [], []
    for number, seat in enumerate(table.seats):
        if seat.resigned:
            resigned.append(scene.who(number))
        elif absence.is_held(table, seat, moment):
            held.append(scene.who(number))
        elif number in stood_in:
            late.append(scene.who(number))
    return pinned(
        closing(table),
        asking_to_cancel(table, scene),
        *holidays(table, scene, moment),
        f"A computer plays for {listed(resigned)}, who resigned." if resigned else "",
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
