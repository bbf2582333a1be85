"""How a game of Ziggurat stands, and what has happened in it."""

from collections.abc import Sequence

from bot.games.card_words import SUIT_EMOJI, short
from bot.games.presenter import (
    Narrator,
    Scene,
)
from bot.games.ziggurat import news
from bot.text import listed
from render.text import counted
from render.widgets import BADGES
from rules.cards import EXCUSE, Card, in_order
from rules.game import Event, Outcome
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
        return f"Turn {scene.view.board.turn}"

    def status(self, scene: Scene[View]) -> str:
        board = scene.view.board
        lines = [scene.score_line(board.scores)]
        if board.active is not None:
            hands = [
                f"{BADGES[seat]} {board.hand_size(seat) if board.is_in(seat) else 'out'}"
                for seat in range(board.setup.players)
            ]
            lines.append(f"-# Cards in hand: {' · '.join(hands)} · pile {board.pile_size}")
        if attack := board.attack:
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
        if seat is None or board.active is None:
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
            f"{size}-pip "
            + " ".join(f"{news.DOTS[each]}{heap.count(each)}" for each in COLOURS if each in heap)
            for size, heap in zip(SIZES, board.scrapyard, strict=True)
            if heap
        ]
        discards = " ".join(short(each).replace(" ", "") for each in in_order(board.discards))
        return [
            "Towers, with their pips:",
            *(f"{BADGES[seat]} {skyline(board, seat)}" for seat in range(board.setup.players)),
            f"Scrapyard: {' · '.join(heaps)}",
            f"Discards: {discards or 'none'}",
        ]

    def tell(self, scene: Scene[View], event: Event) -> str:
        return news.tell(scene, event)

    def verdict(self, scene: Scene[View], outcome: Outcome) -> str:
        board = scene.view.board
        survivors = [seat for seat in range(board.setup.players) if board.is_in(seat)]
        lines = [
            f"{scene.who(seat)} was the last wizard standing: {board.points[seat]} for toppling towers + "
            f"{counted(board.pips(seat), 'pip')} left = **{board.scores[seat]}**."
            for seat in survivors
        ] or ["No tower was left standing, so nobody adds pips."]
        lines.append("Toppling a wizard's first tower scored 1, their second 2, and so on.")
        if not outcome.winners:
            lines.append("First place is tied, so the credit goes to a wizard who wasn't even playing.")
        elif outcome.winners[0] not in survivors:
            lines.append(f"{scene.who(outcome.winners[0])} wins from the rubble: points count, in or out.")
        return "\n".join(lines)
