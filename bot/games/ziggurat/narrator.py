"""How a game of Ziggurat stands, and what has happened in it."""

from collections.abc import Sequence

from bot.games.card_words import SUIT_EMOJI, short
from bot.games.presenter import Narrator, Scene, Turn
from bot.games.ziggurat import news
from bot.games.ziggurat.powers import POWERS
from bot.text import listed
from render.text import counted
from rules.cards import EXCUSE, SUITS, Card, in_order
from rules.game import Event
from rules.ziggurat.combat import DAMAGE, HITS, NEEDS, SUIT_OF
from rules.ziggurat.moves import can_hit
from rules.ziggurat.state import Attack, Board, Change, View
from rules.ziggurat.towers import COLOURS, SIZES, colour, ways_to_use


def _use(board: Board, seat: int, held: Card) -> str:
    if held is EXCUSE:
        return "blocks any attack, or makes yours unblockable"
    damage, targets = DAMAGE[held], can_hit(board, seat, held)
    ways = ways_to_use(board.towers[seat], NEEDS[damage])
    towers = listed((f"{SUIT_EMOJI[SUIT_OF[shade]]} {shade}" for shade in HITS[held]), "or")
    said = f"{damage} damage, hits {towers} towers"
    if not ways:
        return f"{said}, *but you need a {NEEDS[damage]} tower*"
    if not targets:
        return f"{said}, *but no rival has such a tower*"
    return said if None in ways else f"{said}, costing a green tower 1 pip"


def _tower(board: Board, seat: int, at: int) -> str:
    """As in "tower 2: green, 4 pips (green 1 on red 3)"."""
    layers = [f"{pyramid.colour} {pyramid.size}" for pyramid in reversed(board.towers[seat][at])]
    if owed := board.owed(seat, at):
        return f"tower {at + 1}: {' on '.join([f'a {owed} of a colour still to be chosen', *layers])}"
    top = f"tower {at + 1}: {colour(board.towers[seat][at])}, {counted(board.height(seat, at), 'pip')}"
    return f"{top} ({' on '.join(layers)})" if len(layers) > 1 else top


def _wizard(scene: Scene[View], seat: int) -> str:
    board = scene.view.board
    if not board.is_in(seat):
        return f"{scene.who(seat)} is out."
    towers = "; ".join(_tower(board, seat, at) for at in range(5) if board.height(seat, at))
    return f"{scene.who(seat)} has {counted(board.hand_size(seat), 'card')}, and {towers}."


def skyline(board: Board, seat: int) -> str:
    if not board.is_in(seat):
        return "out"
    return ", ".join(
        f"#{at + 1} {'?' if board.owed(seat, at) else colour(tower)} {board.height(seat, at)}"
        for at, tower in enumerate(board.towers[seat])
        if board.height(seat, at)
    )


class ZigguratNarrator(Narrator[View]):
    def heading(self, scene: Scene[View]) -> str:
        return f"Turn {scene.view.board.turn}, pile {scene.view.board.pile_size}"

    def turn(self, scene: Scene[View]) -> Turn:
        return Turn(f"Turn {scene.view.board.turn}")

    def status(self, scene: Scene[View]) -> str:
        board = scene.view.board
        lines = [scene.score_line(board.scores)]
        if (attack := board.attack) and not scene.look.ending:
            lines.append(
                f"Under attack: {news.tower_of(scene, attack.owner, attack.tower, None)}, "
                f"by {short(attack.card)} for {DAMAGE[attack.card]} damage."
            )
        return "\n".join(lines)

    def waiting_for(self, scene: Scene[View], who: str) -> str:
        match scene.view.board.task:
            case None:
                return f"Waiting for {who} to take a turn"
            case Attack():
                return f"Waiting for {who} to answer the attack"
            case Change():
                return f"Waiting for {who} to make change"
        return f"Waiting for {who} to pay a pip for the empty pile"

    def private(self, scene: Scene[View]) -> str:
        board, seat, hand = scene.view
        if seat is None or board.active is None or scene.look.ending:
            return ""
        if not board.is_in(seat):
            return "You are out, but your points still count."
        if not hand:
            return "You hold no cards."
        if isinstance(board.task, Attack) and board.awaited == seat:
            return f"Your hand: {news.cards_of(hand)}"
        return "\n".join(
            ["Your hand:", *(f"- **{short(held)}**: {_use(board, seat, held)}" for held in hand)]
        )

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        board = scene.view.board
        heaps = [
            f"{size}-pip " + ", ".join(f"{each} ×{heap.count(each)}" for each in COLOURS if each in heap)
            for size, heap in zip(SIZES, board.scrapyard, strict=True)
            if heap
        ]
        colours = "; ".join(f"{shade} {POWERS[shade]} (hit by {SUITS[SUIT_OF[shade]]})" for shade in COLOURS)
        discards = " ".join(short(each).replace(" ", "") for each in in_order(board.discards))
        return [
            *(_wizard(scene, seat) for seat in range(board.setup.players)),
            f"Powers: {colours}.",
            f"Scrapyard: {'; '.join(heaps) or 'empty'}.",
            f"Pile: {board.pile_size}. Discards: {discards or 'none'}",
        ]

    def tell(self, scene: Scene[View], event: Event) -> str:
        return news.tell(scene, event)

    def brief(self, scene: Scene[View], event: Event) -> str:
        return news.brief(scene, event)

    def verdict(self, scene: Scene[View]) -> str:
        board = scene.view.board
        survivors = [seat for seat in range(board.setup.players) if board.is_in(seat)]
        lines = [
            f"{scene.who(seat)} was the last wizard standing: {board.points[seat]} for toppling towers + "
            f"{counted(board.pips(seat), 'pip')} left = **{board.scores[seat]}**."
            for seat in survivors
        ] or ["No tower was left standing, so nobody adds pips."]
        ending = scene.look.ending
        if ending and not ending.winners:
            lines.append("First place is tied, so the credit goes to a wizard who wasn't even playing.")
        elif ending and len(ending.winners) == 1 and ending.winners[0] not in survivors:
            lines.append(f"{scene.who(ending.winners[0])} wins from the rubble: points count, in or out.")
        return "\n".join(lines)
