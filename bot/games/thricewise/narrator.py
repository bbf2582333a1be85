"""How a game of Thricewise stands, and what has happened in it."""

from collections.abc import Iterable, Sequence

from bot.games.card_words import cards_of, named, short, suit_name
from bot.games.grids import grid_layout
from bot.games.presenter import Concern, Narrator, Scene, Turn
from bot.text import listed
from rules.cards import BASIC_DECK, SUITS, Cards
from rules.cells import CELL_NAMES
from rules.game import Event
from rules.thricewise.game import Placed, Revealed, View


def itemised(placed: Placed) -> str:
    items = []
    for trio in placed.trios:
        kind = f"{suit_name(trio.kind)} flush" if trio.kind in SUITS else trio.kind
        items.append(f"{kind} {CELL_NAMES[trio.cells[0]]}–{CELL_NAMES[trio.cells[2]]} +{trio.points}")
    return ", ".join(items)


def _face_up(scene: Scene[View], seats: Iterable[int]) -> str:
    face_up = scene.view.board.face_up
    return " · ".join(f"{scene.who(seat)} {cards_of(face_up[seat])}" for seat in seats if face_up[seat])


def _ties(event: Revealed) -> list[list[int]]:
    """For each rank that was picked more than once, the seats that picked it."""
    ranks = {seat: pick.value for seat, pick in enumerate(event.picks) if seat not in event.order}
    return [[seat for seat in ranks if ranks[seat] == rank] for rank in sorted(set(ranks.values()))]


def _company(scene: Scene[View], seats: Sequence[int]) -> str:
    return listed(map(scene.subject, sorted(seats, key=lambda seat: seat != scene.viewer)))


def _tie(scene: Scene[View], event: Revealed, players: str, *others: str) -> str:
    also = "".join(f", as did {each}" for each in others)
    if event.turn == scene.view.board.turns:
        return f"{players} tied on the last turn{also}, so those cards are set aside."
    return f"{players} tied on rank{also}, so those cards are deferred."


def _reveal(scene: Scene[View], event: Revealed) -> str:
    shown = [f"{scene.who(seat)} ({short(pick)})" for seat, pick in enumerate(event.picks)]
    placing, lines = [], []
    for seat in event.order:
        deferred = len(event.earlier[seat])
        placing.append(f"{shown[seat]} with {deferred} deferred" if deferred else shown[seat])
    if len(placing) > 1:
        lines.append(f"Placing in rank order: {', then '.join(placing)}.")
    elif placing:
        lines.append(f"Only one places: {placing[0]}.")
    lines += [_tie(scene, event, listed(shown[seat] for seat in seats)) for seats in _ties(event)]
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
        is_placing = scene.view.board.order
        return f"Waiting for {who} to place" if is_placing else f"Waiting for {who} to pick a card"

    def private(self, scene: Scene[View]) -> str:
        view = scene.view
        lines = [f"Your hand: {cards_of(view.hand)}"] if view.hand else []
        if view.pick and not scene.look.ending:
            lines.append(f"You picked **{named(view.pick)}**. It stays secret until everyone has picked.")
        return "\n".join(lines)

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        board = scene.view.board
        grid = grid_layout(board.grid, () if board.over or scene.look.ending else board.open_cells)
        return [*grid, *(f"Latest: {self.tell(scene, placed)}" for placed in board.placed)]

    def tell(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Revealed):
            return _reveal(scene, event)
        assert isinstance(event, Placed)
        did = f"{scene.who(event.seat)} placed {short(event.card)} at {CELL_NAMES[event.cell]}"
        return f"{did}: **+{event.points}** ({itemised(event)})." if event.trios else f"{did}, no trio."

    def brief(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Revealed):
            mine_first = sorted(_ties(event), key=lambda seats: scene.viewer not in seats)
            ties = [_company(scene, seats) for seats in mine_first]
            return _tie(scene, event, *ties) if ties else ""
        assert isinstance(event, Placed)
        did = f"{scene.subject(event.seat)} placed {short(event.card)} at {CELL_NAMES[event.cell]}"
        kinds = dict.fromkeys("flush" if trio.kind in SUITS else trio.kind for trio in event.trios)
        return f"{did}: **+{event.points}**, {listed(kinds)}." if kinds else f"{did}."

    def concern(self, scene: Scene[View], event: Event, mover: int) -> Concern:
        if isinstance(event, Revealed):
            return Concern.RIVAL if scene.viewer in event.order else Concern.AFFECTS
        return super().concern(scene, event, mover)

    def feat(self, scene: Scene[View], event: Event, seat: int, points: int, stage: int) -> str:
        assert isinstance(event, Placed)
        return f"{scene.who(seat)}’s {short(event.card)} on {CELL_NAMES[event.cell]} scored {points}."

    def unseen(self, view: View) -> Cards:
        seen = {*view.hand, *view.board.grid.values()}.union(*view.board.face_up)
        return tuple(card for card in BASIC_DECK if card not in seen)
