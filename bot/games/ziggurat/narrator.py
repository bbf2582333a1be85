"""How a game of Ziggurat stands, and what has happened in it."""

from collections.abc import Iterator, Sequence

from bot.games.card_words import cards_of, short
from bot.games.presenter import Narrator, News, Scene, Turn
from bot.games.ziggurat import news
from bot.games.ziggurat.words import POWERS, tinted, tower_of
from bot.text import SUIT_EMOJI, listed, ordinal
from render.text import counted
from rules.cards import EXCUSE, SUITS, Card, Cards
from rules.game import Event
from rules.position import Played
from rules.ziggurat import state, towers
from rules.ziggurat.combat import DAMAGE, HITS, NEEDS, SUIT_OF
from rules.ziggurat.moves import can_hit
from rules.ziggurat.state import Attack, Board, Change, Hit, View
from rules.ziggurat.towers import COLOURS, SIZES, colour, damaged

_VERBS = {
    1: ("flicked", "lobbed", "wheezed"),
    2: ("hurled", "flung", "bowled"),
    3: ("unleashed", "thundered"),
}
_BLOCKS = ("The spell fizzled.", "The spell went off in a sulk.", "Barely an eyebrow singed.")
_FALLS = ("The pigeons are furious.", "There goes the library.", "It was draughty anyway.", "Mind the dust.")


def _threw(card: Card) -> str:
    verbs = _VERBS[DAMAGE[card]]
    return f"{verbs[card.order % len(verbs)]} {short(card)}"


def _hit(scene: Scene[View], hit: Hit) -> str:
    own, number = hit.seat == hit.owner, f"tower {hit.tower + 1}"
    if own:
        reason = "for using green" if hit.green else "for the empty pile"
        said = f"{scene.who(hit.seat)} paid 1 pip {reason}: their {number}"
    else:
        said = f"{scene.who(hit.owner)}’s {number} lost {counted(hit.lost, 'pip')} and"
    if not hit.left:
        if own:
            return f"{said} **fell**. Nobody scores for that."
        quip = _FALLS[(hit.tower + hit.owner + 2 * hit.points + hit.lost) % len(_FALLS)]
        prize = f"**+{hit.points}** to {scene.who(hit.seat)}"
        return f"{said} **fell**, their {ordinal(hit.points)} to go: {prize}. {quip}"
    left, _, change = damaged(hit.before, hit.lost)
    bared = not change and colour(left) != colour(hit.before)
    return f"{said} has {hit.left} left." + (f" It is now {tinted(colour(left))}." if bared else "")


def _use(board: Board, seat: int, held: Card) -> str:
    if held is EXCUSE:
        return "blocks any attack, or makes yours unblockable"
    damage, targets = DAMAGE[held], can_hit(board, seat, held)
    ways = towers.ways_to_use(board.towers[seat], NEEDS[damage])
    shades = listed((f"{SUIT_EMOJI[SUIT_OF[shade]]} {shade}" for shade in HITS[held]), "or")
    said = f"{damage} damage, hits {shades} towers"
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
    standing = "; ".join(_tower(board, seat, at) for at in range(5) if board.height(seat, at))
    return f"{scene.who(seat)} has {counted(board.hand_size(seat), 'card')}, and {standing}."


class ZigguratNarrator(Narrator[View]):
    def heading(self, scene: Scene[View]) -> str:
        return f"Turn {scene.view.board.turn}, pile {scene.view.board.pile_size}"

    def turn(self, scene: Scene[View]) -> Turn:
        return Turn(f"Turn {scene.view.board.turn}")

    def status(self, scene: Scene[View]) -> str:
        board = scene.view.board
        lines = [scene.score_line(board.scores)]
        if (attack := board.attack) and not scene.look.ending:
            target = tower_of(scene, attack.owner, attack.tower, None)
            lines.append(f"Under attack: {target}, by {short(attack.card)} for {DAMAGE[attack.card]} damage.")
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
            return f"Your hand: {cards_of(hand)}"
        uses = [f"- **{short(held)}**: {_use(board, seat, held)}" for held in hand]
        return "\n".join(["Your hand:", *uses])

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        board = scene.view.board
        colours = "; ".join(f"{shade} {POWERS[shade]} (hit by {SUITS[SUIT_OF[shade]]})" for shade in COLOURS)
        return [
            *(_wizard(scene, seat) for seat in range(board.setup.players)),
            f"Powers: {colours}.",
            *(f"Latest: {self.brief(scene, event)}" for event in board.recent),
        ]

    def supply(self, scene: Scene[View]) -> str:
        heaps = [
            f"{size}-pip " + ", ".join(f"{each} ×{heap.count(each)}" for each in COLOURS if each in heap)
            for size, heap in zip(SIZES, scene.view.board.scrapyard, strict=True)
            if heap
        ]
        return f"**Scrapyard:** {'; '.join(heaps) or 'empty'}."

    def tell(self, scene: Scene[View], event: Event) -> str:
        """The jokes are picked by the event, so that news reads the same each time it is shown."""
        who = scene.who
        match event:
            case Attack(seat, card, owner, at, shade, excuse):
                target = f"{who(owner)}’s {shade} tower {at + 1}"
                said = f"{who(seat)} {_threw(card)} at {target}, for {DAMAGE[card]} damage."
                return f"{said} With the Excuse, it can't be blocked." if excuse else said
            case state.Blocked(attack, cards):
                said = f"{who(attack.owner)} **blocked** an attack on their tower {attack.tower + 1}"
                return f"{said} with {cards_of(cards, ' + ')}. {_BLOCKS[cards[0].order % len(_BLOCKS)]}"
            case Hit():
                return _hit(scene, event)
            case state.Changed(seat, owner, at, pyramid):
                tower = tower_of(scene, owner, at, seat)
                return f"{who(seat)} made change: {tower} is {tinted(pyramid.colour)}."
            case state.Drew(seat, cards, emptied):
                rent = " **The pile is empty**, and the rent is due: 1 pip from everyone still in."
                return f"{who(seat)} drew {counted(cards, 'card')}.{rent if emptied else ''}"
            case state.Remodelled(seat, cards, None):
                return f"{who(seat)} discarded {cards_of(cards)} to remodel, then left everything as it was."
            case state.Remodelled(seat, cards, int(at), (old, new)):
                swap = f"tower {at + 1} from {old} to {tinted(new)}"
                return f"{who(seat)} discarded {cards_of(cards)} and remodelled {swap}."
            case state.Out(seat, hand, forfeited):
                said = f"{who(seat)} **is out**, and will be moving in with a nephew."
                if forfeited:
                    said += " Their last tower goes for scrap."
                if hand:
                    said += f" They discard {listed(map(short, hand))}."
                return said
            case state.Reshuffled(cards):
                return f"The discards were shuffled into a new pile of {cards}."
            case state.Ended(int(survivor), pips):
                return f"{who(survivor)} is the last wizard standing: **+{pips}** for the pips left."
        return "The dust settles on no towers at all."

    def brief(self, scene: Scene[View], event: Event) -> str:
        return news.brief(scene, event)

    def news(self, scene: Scene[View], moves: Sequence[Played], is_pictured: bool = True) -> Iterator[News]:
        return news.news(scene, moves)

    def feat(self, scene: Scene[View], event: Event, seat: int, points: int, stage: int) -> str:
        assert isinstance(event, Hit)
        return f"{scene.who(seat)} toppled {tower_of(scene, event.owner, event.tower, None)}, for {points}."

    def unseen(self, view: View) -> Cards:
        seen = {*view.hand, *view.board.discards}
        return tuple(card for card in state.deck(view.board.setup) if card not in seen)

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
