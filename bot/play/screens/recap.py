"""The moves that someone has missed: a player since they last looked, or the table's readers."""

from collections.abc import Sequence

from bot.chat.parts import lines
from bot.games.boards import on_board
from bot.games.presenter import AnyScene, Concern, News
from bot.play.model.table import MadeBy, Table
from bot.play.screens.news import scene_of
from bot.play.screens.one_screen import MOST_NEWS, Keep, Line, pinned
from render.language import lazy, lowered, tr

_HOW = {MadeBy.PLAN: lazy("✏️ As planned, {news}"), MadeBy.FORCED: lazy("With no choice, {news}")}


def _moves(table: Table, board: int | None, start: int = 0) -> list[int]:
    """Where a board's moves are in the log; with None, every board's."""
    history = table.position.history
    return [at for at in range(start, len(history)) if board in (None, history[at].board)]


def _own_moves(table: Table, seat: int, board: int | None) -> list[int]:
    return [at for at in _moves(table, board) if table.log[at].seat == seat]


def last_move(table: Table, seat: int, board: int | None = None) -> int:
    """Where in the log the latest move that a seat's player made is; 0 if there is none."""
    return max((at for at in _own_moves(table, seat, board) if table.log[at].by is MadeBy.PLAYER), default=0)


def _last_look(table: Table, seat: int, board: int) -> int:
    """As far as is known: a look leaves a mark only if they move, plan or skip."""
    looks = (each.has_read for each in table.seats[seat].looks if each.board == board)
    return max([last_move(table, seat, board), *looks])


def missed(table: Table, scene: AnyScene, seat: int, board: int) -> list[int]:
    """A board's moves since a player's last look or last move, less any round whose end they have seen."""
    look, history = _last_look(table, seat, board), table.position.history
    start = min(look, max(_own_moves(table, seat, board), default=0))
    for at in _moves(table, board, start):
        ends = (table.presenter.pictures.interlude(scene, event) for event in history[at].events)
        if at < table.seats[seat].continued_at and any(ends):
            start = at + 1
    return _moves(table, board, start)


def table_start(table: Table) -> int:
    """The table tells what those who must move have missed."""
    latest = {entry.seat: at for at, entry in enumerate(table.log)}
    people = [seat for seat in table.waiting if table.seats[seat].person] or table.waiting
    return min((latest.get(seat, 0) for seat in people), default=max(len(table.log) - len(table.seats), 0))


def account(
    table: Table, scene: AnyScene, moves: Sequence[int], own: int | None, says_where: bool
) -> list[str]:
    """Each move in full. Only its owner hears that a move was a plan."""
    told = []
    for at in moves:
        entry, played = table.log[at], table.position.history[at]
        said = lines(*(table.presenter.narrator.tell(scene, event) for event in played.events)).words
        if entry.by is MadeBy.STAND_IN:
            stood_in = tr("⏰ The stand-in moved for {names}.", names=scene.who(entry.seat))
            said = f"{stood_in} {said}".strip()
        elif entry.by is MadeBy.PLAN and entry.seat == own and said:
            said = tr("✏️ As you planned: {news}", news=said)
        if said:
            placed = (on_board(table.position, played.board, line) for line in said.splitlines())
            told.append("\n".join(placed) if says_where else said)
    return told


def _news(table: Table, scene: AnyScene, moves: Sequence[int], is_pictured: bool = True) -> list[News]:
    """Of one board's moves, each with its place in the log."""
    played = [table.position.history[at] for at in moves]
    told = table.presenter.narrator.news(scene, played, is_pictured)
    return [each._replace(move=moves[each.move]) for each in told]


def for_table(table: Table, scene: AnyScene, start: int) -> list[Line]:
    position, told = table.position, list[tuple[int, str]]()
    for board in range(len(position.boards)):
        news = _news(table, scene, _moves(table, board, start))
        told += [(each.move, on_board(position, board, each.words)) for each in news]
    return [Line(words) for _, words in sorted(told, key=lambda each: each[0])[-MOST_NEWS:]]


def _keep(news: News, look: int, is_last_own: bool) -> Keep:
    if is_last_own:
        return Keep.ALWAYS
    if news.concern is Concern.MINOR or news.move < look:
        return Keep.SPARE
    if news.concern is Concern.RIVAL:
        return Keep.USUAL
    return Keep.ALWAYS if news.is_vital else Keep.NEAR


def _lines(table: Table, seat: int, news: Sequence[News], look: int) -> list[Line]:
    """Their own moves first, each saying so if it was made for them."""
    own = [each for each in news if each.concern is Concern.OWN]
    told = []
    for each in sorted(news, key=lambda each: each.concern):
        words, entry = each.words, table.log[each.move]
        if each in own and entry.seat == seat and each.move >= look and entry.by in _HOW:
            words = _HOW[entry.by](news=lowered(words))
        told.append(Line(words, _keep(each, look, is_last_own=[each] == own[-1:])))
    return told


def for_player(table: Table, scene: AnyScene, seat: int, moves: Sequence[int], in_full: bool) -> list[Line]:
    """Some moves on the board that is shown."""
    if not moves:
        return []
    look = _last_look(table, seat, table.position.history[moves[0]].board)
    made = {table.log[at].by for at in moves if table.log[at].seat == seat and at >= look}
    stood_in = pinned(tr("⏰ The stand-in moved for you.") if MadeBy.STAND_IN in made else "")
    if not in_full:
        return stood_in + _lines(table, seat, _news(table, scene, moves), look)
    said = account(table, scene, moves, seat, says_where=False)
    return stood_in + [Line(line) for each in said for line in each.splitlines()]


def elsewhere(table: Table, seat: int, board: int, is_leaving: bool) -> list[Line]:
    """Of other boards: the move that they have just made, or as they leave all that concerns them."""
    position, latest, told = table.position, last_move(table, seat), []
    is_fresh = all(look.moves <= latest for look in table.seats[seat].looks)
    for other in (each for each in range(len(position.boards)) if each != board):
        scene, look = scene_of(table, seat, other), _last_look(table, seat, other)
        moves = [at for at in missed(table, scene, seat, other) if at >= look]
        if not is_leaving:
            moves = [latest] if is_fresh and latest in moves and table.log[latest].seat == seat else []
        news = _lines(table, seat, _news(table, scene, moves, is_pictured=False), look)
        told += pinned(
            on_board(position, other, " ".join(each.words for each in news if each.keep is Keep.ALWAYS))
        )
    return told
