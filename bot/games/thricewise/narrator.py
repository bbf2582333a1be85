"""How a game of Thricewise stands, and what has happened in it."""

from collections.abc import Iterable, Sequence

from bot.games.card_words import grid_rows, named, short, suit_name
from bot.games.presenter import (
    Narrator,
    Scene,
)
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


def _reveal(scene: Scene[View], event: Revealed) -> str:
    def shown(seat: int) -> str:
        return f"{scene.who(seat)} ({short(event.picks[seat])})"

    def placing(seat: int) -> str:
        deferred = len(event.earlier[seat])
        return f"{shown(seat)} with {deferred} deferred" if deferred else shown(seat)

    lines = []
    if len(event.order) > 1:
        lines.append(f"Lowest rank places first: {', then '.join(map(placing, event.order))}.")
    elif event.order:
        lines.append(f"Only one places: {placing(event.order[0])}.")
    tied = [seat for seat in range(len(event.picks)) if seat not in event.order]
    for rank in sorted({event.picks[seat].value for seat in tied}):
        players = listed(shown(seat) for seat in tied if event.picks[seat].value == rank)
        lines.append(f"{players} tied on rank, so their cards are deferred to a later turn.")
    return f"Turn {event.turn}'s picks are shown. " + "\n".join(lines)


class ThricewiseNarrator(Narrator[View]):
    def heading(self, scene: Scene[View]) -> str:
        board = scene.view.board
        return f"Turn {min(board.turn, board.turns)} of {board.turns}"

    def status(self, scene: Scene[View]) -> str:
        view, board = scene.view, scene.view.board
        lines = [scene.score_line(board.scores)]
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
        if view.pick:
            lines.append(f"You picked **{named(view.pick)}**. It stays secret until everyone has picked.")
        return "\n".join(lines)

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        return grid_rows(scene.view.board.grid, short)

    def tell(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Revealed):
            return _reveal(scene, event)
        assert isinstance(event, Placed)
        who, card, cell = scene.who(event.seat), short(event.card), CELL_NAMES[event.cell]
        if event.trios:
            return f"{who} placed {card} at {cell}: **+{event.points}** ({itemised(event)})."
        return f"{who} placed {card} at {cell}, no trio."
