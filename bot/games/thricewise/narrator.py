"""How a game of Thricewise stands, and what has happened in it."""

from collections.abc import Iterable, Sequence

from bot.games.card_words import grid_rows, named, short, suit_name
from bot.games.presenter import Narrator, Scene, Turn
from bot.text import listed
from rules.cards import SUITS
from rules.cells import CELL_NAMES
from rules.game import Event
from rules.thricewise.game import Placed, Revealed, View
from rules.thricewise.scoring import Trio


def _kind(trio: Trio) -> str:
    return f"{suit_name(trio.kind)} flush" if trio.kind in SUITS else trio.kind


def itemised(placed: Placed) -> str:
    return ", ".join(
        f"{_kind(trio)} {CELL_NAMES[trio.cells[0]]}–{CELL_NAMES[trio.cells[2]]} +{trio.points}"
        for trio in placed.trios
    )


def _face_up(scene: Scene[View], seats: Iterable[int]) -> str:
    face_up = scene.view.board.face_up
    return " · ".join(
        f"{scene.who(seat)} {', '.join(map(short, face_up[seat]))}" for seat in seats if face_up[seat]
    )


def _ties(event: Revealed) -> list[list[int]]:
    """For each rank that was picked more than once, the seats that picked it."""
    ranks = {seat: pick.value for seat, pick in enumerate(event.picks) if seat not in event.order}
    return [[seat for seat in ranks if ranks[seat] == rank] for rank in sorted(set(ranks.values()))]


def _tie(scene: Scene[View], event: Revealed, players: str, *others: str) -> str:
    also = "".join(f", as did {each}" for each in others)
    if event.turn == scene.view.board.turns:
        return f"{players} tied on the last turn{also}, so their cards are set aside."
    return f"{players} tied on rank{also}, so their cards are deferred."


def _reveal(scene: Scene[View], event: Revealed) -> str:
    def shown(seat: int) -> str:
        return f"{scene.who(seat)} ({short(event.picks[seat])})"

    def placing(seat: int) -> str:
        deferred = len(event.earlier[seat])
        return f"{shown(seat)} with {deferred} deferred" if deferred else shown(seat)

    lines = []
    if len(event.order) > 1:
        lines.append(f"Placing in rank order: {', then '.join(map(placing, event.order))}.")
    elif event.order:
        lines.append(f"Only one places: {placing(event.order[0])}.")
    lines += [_tie(scene, event, listed(map(shown, seats))) for seats in _ties(event)]
    return f"Turn {event.turn}'s picks are shown. " + "\n".join(lines)


class ThricewiseNarrator(Narrator[View]):
    def heading(self, scene: Scene[View]) -> str:
        board = scene.view.board
        return f"Turn {min(board.turn, board.turns)} of {board.turns}"

    def turn(self, scene: Scene[View]) -> Turn:
        return Turn(f"Turn {scene.view.board.turn}")

    def status(self, scene: Scene[View]) -> str:
        view, board = scene.view, scene.view.board
        lines = [scene.score_line(board.scores)]
        if scene.look.ending and not board.over:  # by a resignation
            return lines[0]
        if picked := listed(scene.who(seat) for seat, done in enumerate(view.picked) if done):
            lines.append(f"Picked: {picked}")
        if to_place := _face_up(scene, board.order):
            lines.append(f"To place: {to_place}")
        if deferred := _face_up(scene, (seat for seat in range(len(view.picked)) if seat not in board.order)):
            lines.append(f"Set aside: {deferred}" if board.over else f"Deferred: {deferred}")
        return "\n".join(lines)

    def waiting_for(self, scene: Scene[View], who: str) -> str:
        return (
            f"Waiting for {who} to place" if scene.view.board.order else f"Waiting for {who} to pick a card"
        )

    def private(self, scene: Scene[View]) -> str:
        view = scene.view
        lines = [f"Your hand: {', '.join(map(short, view.hand))}"] if view.hand else []
        if view.pick and not scene.look.ending:
            lines.append(f"You picked **{named(view.pick)}**. It stays secret until everyone has picked.")
        return "\n".join(lines)

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        board = scene.view.board
        empty = (
            []
            if board.over or scene.look.ending
            else [f"Open cells: {' '.join(CELL_NAMES[cell] for cell in board.open_cells)}"]
        )
        return [*grid_rows(board.grid, short), *empty]

    def tell(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Revealed):
            return _reveal(scene, event)
        assert isinstance(event, Placed)
        who, card, cell = scene.who(event.seat), short(event.card), CELL_NAMES[event.cell]
        if event.trios:
            return f"{who} placed {card} at {cell}: **+{event.points}** ({itemised(event)})."
        return f"{who} placed {card} at {cell}, no trio."

    def brief(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Revealed):
            ties = [listed(map(scene.who, seats)) for seats in _ties(event)]
            return _tie(scene, event, *ties) if ties else ""
        assert isinstance(event, Placed)
        did = f"{scene.who(event.seat)} placed {short(event.card)} at {CELL_NAMES[event.cell]}"
        kinds = dict.fromkeys("flush" if trio.kind in SUITS else trio.kind for trio in event.trios)
        return f"{did}: **+{event.points}**, {listed(kinds)}." if kinds else f"{did}."
