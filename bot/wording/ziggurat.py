"""Ziggurat Demolition Throwdown in words."""

from collections.abc import Sequence
from functools import partial

from bot.wording import ziggurat_news as news
from bot.wording import ziggurat_previews as previews
from bot.wording import ziggurat_steps as steps
from bot.wording.base import Figure, Path, Scene, Step, Wording
from bot.wording.words import SUIT_EMOJI, counted, listed, short, spoken
from render.widgets import BADGES, Look
from render.ziggurat import picture
from rules.cards import EXCUSE, Card, card, in_order
from rules.dealer import Dealer
from rules.game import Event, Move, Outcome, Setup
from rules.ziggurat.combat import DAMAGE, HITS, NEEDS, SUIT_OF
from rules.ziggurat.game import Ziggurat
from rules.ziggurat.moves import can_hit
from rules.ziggurat.state import Attack, Board, Change, View
from rules.ziggurat.towers import COLOURS, SIZES, colour, ways_to_use

RULES = """\
Elderly wizards knock down each other's towers. You have five towers of 6 pips; a tower's colour is that of \
its **top** pyramid. The panel works out what each card can do. Under each tower is its power: \
"for 6–9" lets you attack with those ranks.
### On your turn, do one
- **Attack** a tower with a card.
- **Draw** back up to five cards.
- **Remodel:** discard three cards, and you may swap one of your tops for another colour from the scrapyard.
### Attacking
The **rank** sets the damage and the tower that *you* need:
- Ace to 5, Pawn: **1 pip**, needs 🔴 red
- 6 to 9, Court: **2 pips**, needs 🔵 blue
- Crown: **3 pips**, needs 🟡 yellow

A **suit** must match the target: 🌙 black, 🌊 blue, ★ ☀️ orange, ★ 🍂 red, ★ 🐉 green, ★ 🪢 yellow. Add the \
Excuse and the attack can't be blocked.

Pyramids come off the top. If too many pips come off, whoever dealt the damage **makes change**: they put \
back a smaller pyramid, in any colour that the scrapyard has.
### Blocking
With a ⚫ black tower, cancel an attack with cards that **add up to exactly its rank** (Ace 1, Crown 10, \
★ Pawn 5, ★ Court 9), the Ace that matches the target, or the Excuse.

A 🟢 green tower stands in for a colour that you ★ lack, and loses 1 pip. 🟠 Orange has no power.
### Winning
Toppling a wizard's first tower scores 1, their second 2, and so on to ★ 5. ★ With none left they are out, \
but keep their points. ★ When the pile runs out, everyone pays 1 pip and the discards are reshuffled.

The last wizard standing adds 1 point a pip. The **highest score wins**, in or out. If first place is tied, \
nobody does.
-# ★ Our reconstruction: our copy of the rules lost its title and its table of suits, and seems to mix two \
editions. Also ours: 2 to 5 players; no passing; hand sizes and discards are public; green is paid first, \
and the play holds even if that puts you out; a wizard who is out discards their hand. The options `tens` \
and `knockout` give the other readings."""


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


def _skyline(board: Board, seat: int) -> str:
    if not board.is_in(seat):
        return "out"
    return ", ".join(
        f"#{at + 1} {'?' if board.owed(seat, at) else colour(tower)} {board.height(seat, at)}"
        for at, tower in enumerate(board.towers[seat])
        if board.height(seat, at)
    )


class ZigguratWording(Wording[View]):
    summary = "Elderly wizards hurl cards to knock down each other's towers of pyramids."
    rules = RULES
    credit = "Ziggurat Demolition Throwdown and the Decktet are by P.D. Magnus (decktet.com)."

    def example(self) -> Figure:
        game = Ziggurat()
        hands = ("1K", "3LY", "7SK", "9MS", "NV", "2VL", "4MS", "5YK", "6MV", "NL")
        state = game.start(game.setup(2, {}), Dealer("example", {"deal": tuple(map(card, hands))}))
        for seat, move in ((0, "attack 7SK 1.3"), (1, "take"), (0, "change green")):
            state, _ = game.apply(state, seat, move)
        scene = Scene(game.view(state, 1), Look(("Rival", "You")))
        return Figure(partial(self.picture, scene), self.alt(scene))

    def waits(self, setup: Setup) -> int:
        return (80, 155, 210, 260)[setup.players - 2] * setup.options["knockout"] // 5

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

    def asks(self, scene: Scene[View]) -> str:
        task = scene.view.board.task
        if isinstance(task, Attack):
            return "answer the attack"
        if isinstance(task, Change):
            return "make change"
        return "pay a pip for the empty pile" if task else "take a turn"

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
            *(f"{BADGES[seat]} {_skyline(board, seat)}" for seat in range(board.setup.players)),
            f"Scrapyard: {' · '.join(heaps)}",
            f"Discards: {discards or 'none'}",
        ]

    def alt(self, scene: Scene[View]) -> str:
        board, _, hand = scene.view
        towers = " ".join(f"{name}: {_skyline(board, seat)}." for seat, name in enumerate(scene.look.names))
        held = f" Your hand: {', '.join(map(spoken, hand))}." if hand else ""
        return f"Each wizard's towers, by number, colour and pips. {towers}{held}"

    def picture(self, scene: Scene[View], path: Path = ()) -> bytes:
        return picture.draw(scene.view, scene.look, previews.focus(scene.view, path))

    def tell(self, scene: Scene[View], event: Event) -> str:
        return news.tell(scene, event)

    def steps(self, view: View, move: Move) -> Path:
        return steps.steps(move)

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        return steps.step(scene, path, keys)

    def describe(self, scene: Scene[View], move: Move) -> str:
        return previews.describe(scene, move)

    def preview(self, scene: Scene[View], move: Move) -> str:
        return previews.preview(scene, move)

    def needs_confirm(self, move: Move) -> bool:
        # These buttons already say all that they do.
        return not move.startswith(("draw", "change", "plan change"))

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
