"""How a game of Thricewise stands, and what has happened in it."""

from collections.abc import Iterable, Sequence
from functools import reduce

from bot.games.card_words import cards_of, named, short, suit_name
from bot.games.grids import grid_layout, placed_words
from bot.games.presenter import Concern, Narrator, Scene, Turn
from bot.text import labelled, listed
from render.language import lazyc, tr, trc, trn
from rules.cards import BASIC_DECK, SUITS, Cards
from rules.cells import CELL_NAMES
from rules.game import Event
from rules.thricewise.game import Placed, Revealed, View
from rules.thricewise.scoring import SET, STRAIGHT

_KINDS = {SET: lazyc("line", "set"), STRAIGHT: lazyc("line", "straight")}
_FLUSH = lazyc("line", "flush")


def itemised(placed: Placed) -> str:
    items = []
    for trio in placed.trios:
        kind = tr("{suit} flush", suit=suit_name(trio.kind)) if trio.kind in SUITS else _KINDS[trio.kind]()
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
    own = [trc("first of several who tied", "You")] if scene.viewer in seats else []
    return listed([*own, *(scene.who(seat) for seat in seats if seat != scene.viewer)])


def _tie(scene: Scene[View], event: Revealed, players: str, others: str = "") -> str:
    """Five players make two ties at most."""
    is_last = event.turn == scene.view.board.turns
    if is_last and others:
        return tr(
            "{players} tied on the last turn, as did {others}, so those cards are set aside.",
            players=players,
            others=others,
        )
    if is_last:
        return tr("{players} tied on the last turn, so those cards are set aside.", players=players)
    if others:
        return tr(
            "{players} tied on rank, as did {others}, so those cards are deferred.",
            players=players,
            others=others,
        )
    return tr("{players} tied on rank, so those cards are deferred.", players=players)


def _reveal(scene: Scene[View], event: Revealed) -> str:
    shown = [f"{scene.who(seat)} ({short(pick)})" for seat, pick in enumerate(event.picks)]
    placing, lines = [], []
    for seat in event.order:
        deferred = len(event.earlier[seat])
        placing.append(
            trn("{pick} with {count} deferred", "{pick} with {count} deferred", deferred, pick=shown[seat])
            if deferred
            else shown[seat]
        )
    if len(placing) > 1:
        picks = reduce(
            lambda first, second: tr("{first}, then {second}", first=first, second=second), placing
        )
        lines.append(tr("Placing in rank order: {picks}.", picks=picks))
    elif placing:
        lines.append(tr("Only one places: {pick}.", pick=placing[0]))
    lines += [_tie(scene, event, listed(shown[seat] for seat in seats)) for seats in _ties(event)]
    return tr("Turn {turn}'s picks are shown.", turn=event.turn) + " " + "\n".join(lines)


class ThricewiseNarrator(Narrator[View]):
    def heading(self, scene: Scene[View]) -> str:
        board = scene.view.board
        return tr("Turn {turn} of {turns}", turn=min(board.turn, board.turns), turns=board.turns)

    def turn(self, scene: Scene[View]) -> Turn:
        return Turn(tr("Turn {turn}", turn=scene.view.board.turn))

    def status(self, scene: Scene[View]) -> str:
        view, board = scene.view, scene.view.board
        lines = [scene.score_line(board.scores)]
        if scene.look.ending and not board.over:  # by a resignation
            return lines[0]
        if picked := listed(scene.who(seat) for seat, done in enumerate(view.picked) if done):
            lines.append(tr("Picked: {names}", names=picked))
        if to_place := _face_up(scene, board.order):
            lines.append(tr("To place: {cards}", cards=to_place))
        if deferred := _face_up(scene, (seat for seat in range(len(view.picked)) if seat not in board.order)):
            lines.append(
                tr("Set aside: {cards}", cards=deferred)
                if board.over
                else tr("Deferred: {cards}", cards=deferred)
            )
        return "\n".join(lines)

    def waiting_for(self, scene: Scene[View], who: str) -> str:
        is_placing = scene.view.board.order
        return (
            tr("Waiting for {who} to place", who=who)
            if is_placing
            else tr("Waiting for {who} to pick a card", who=who)
        )

    def private(self, scene: Scene[View]) -> str:
        view = scene.view
        lines = [tr("Your hand: {cards}", cards=cards_of(view.hand))] if view.hand else []
        if view.pick and not scene.look.ending:
            lines.append(
                tr("You picked **{card}**. It stays secret until everyone has picked.", card=named(view.pick))
            )
        return "\n".join(lines)

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        board = scene.view.board
        grid = grid_layout(board.grid, () if board.over or scene.look.ending else board.open_cells)
        return [*grid, *(tr("Latest: {news}", news=self.tell(scene, placed)) for placed in board.placed)]

    def tell(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Revealed):
            return _reveal(scene, event)
        assert isinstance(event, Placed)
        did = placed_words(scene, event.seat, event.card, event.cell, says_you=False)
        return (
            labelled(did, f"**+{event.points}** ({itemised(event)}).")
            if event.trios
            else tr("{placed}, no trio.", placed=did)
        )

    def brief(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Revealed):
            mine_first = sorted(_ties(event), key=lambda seats: scene.viewer not in seats)
            ties = [_company(scene, seats) for seats in mine_first]
            return _tie(scene, event, *ties) if ties else ""
        assert isinstance(event, Placed)
        did = placed_words(scene, event.seat, event.card, event.cell)
        kinds = dict.fromkeys(_KINDS.get(trio.kind, _FLUSH)() for trio in event.trios)
        return labelled(did, f"**+{event.points}**, {listed(kinds)}.") if kinds else f"{did}."

    def concern(self, scene: Scene[View], event: Event, mover: int) -> Concern:
        if isinstance(event, Revealed):
            return Concern.RIVAL if scene.viewer in event.order else Concern.AFFECTS
        return super().concern(scene, event, mover)

    def feat(self, scene: Scene[View], event: Event, seat: int, points: int, stage: int) -> str:
        assert isinstance(event, Placed)
        return tr(
            "{who}’s {card} on {cell} scored {points}.",
            who=scene.who(seat),
            card=short(event.card),
            cell=CELL_NAMES[event.cell],
            points=points,
        )

    def unseen(self, view: View) -> Cards:
        seen = {*view.hand, *view.board.grid.values()}.union(*view.board.face_up)
        return tuple(card for card in BASIC_DECK if card not in seen)
