"""How a game of Ziggurat stands, and what has happened in it."""

from collections.abc import Iterator, Sequence
from functools import reduce

from bot.games.card_words import cards_of, short
from bot.games.presenter import Narrator, News, Scene, Turn
from bot.games.ziggurat import news
from bot.games.ziggurat.words import (
    COLOUR_NAMES,
    COLOURED,
    POWERS,
    pips_words,
    tinted,
    tower_of,
)
from bot.text import SUIT_EMOJI, listed
from render.card_names import suit_word
from render.language import lazy, lazyc, tr, trc, trn
from rules.cards import EXCUSE, Card, Cards
from rules.game import Event
from rules.position import Played
from rules.ziggurat import state, towers
from rules.ziggurat.combat import DAMAGE, HITS, NEEDS, SUIT_OF
from rules.ziggurat.moves import can_hit
from rules.ziggurat.state import Attack, Board, Change, Hit, View
from rules.ziggurat.towers import COLOURS, SIZES, colour, damaged

_VERBS = {
    1: (lazyc("threw a card", "flicked"), lazyc("threw a card", "lobbed"), lazyc("threw a card", "wheezed")),
    2: (lazyc("threw a card", "hurled"), lazyc("threw a card", "flung"), lazyc("threw a card", "bowled")),
    3: (lazyc("threw a card", "unleashed"), lazyc("threw a card", "thundered")),
}
_BLOCKS = (
    lazy("The spell fizzled."),
    lazy("The spell went off in a sulk."),
    lazy("Barely an eyebrow singed."),
)
_FALLS = (
    lazy("The pigeons are furious."),
    lazy("There goes the library."),
    lazy("It was draughty anyway."),
    lazy("Mind the dust."),
)
_NTH = (
    lazyc("tower to fall", "1st"),
    lazyc("tower to fall", "2nd"),
    lazyc("tower to fall", "3rd"),
    lazyc("tower to fall", "4th"),
    lazyc("tower to fall", "5th"),
)


def _threw(scene: Scene[View], attack: Attack) -> str:
    damage, number = DAMAGE[attack.card], attack.tower + 1
    threw, coloured = _VERBS[damage][attack.card.order % len(_VERBS[damage])], COLOURED[attack.colour]
    who, other, card = scene.who(attack.seat), scene.who(attack.owner), short(attack.card)
    return tr(
        "{who} {threw} {card} at {other}’s {coloured} tower {number}, for {damage} damage.",
        who=who,
        threw=threw,
        card=card,
        other=other,
        coloured=coloured,
        number=number,
        damage=damage,
    )


def _paid(who: str, hit: Hit) -> str:
    number, left = hit.tower + 1, hit.left
    result = tr("their tower {number} has {left} left.", number=number, left=left)
    if not left:
        result = tr("their tower {number} **fell**. Nobody scores for that.", number=number)
    if hit.green:
        return tr("{who} paid 1 pip for using green: {result}", who=who, result=result)
    return tr("{who} paid 1 pip for the empty pile: {result}", who=who, result=result)


def _hit(scene: Scene[View], hit: Hit) -> str:
    who, number = scene.who(hit.owner), hit.tower + 1
    if hit.seat == hit.owner:
        said = _paid(who, hit)
    elif hit.left:
        said = trn(
            "{who}’s tower {number} lost {count} pip and has {left} left.",
            "{who}’s tower {number} lost {count} pips and has {left} left.",
            hit.lost,
            who=who,
            number=number,
            left=hit.left,
        )
    else:
        nth, other = _NTH[hit.points - 1], scene.who(hit.seat)
        said = trn(
            "{who}’s tower {number} lost {count} pip and **fell**, their {nth} to go: **+{points}** to "
            "{other}.",
            "{who}’s tower {number} lost {count} pips and **fell**, their {nth} to go: **+{points}** to "
            "{other}.",
            hit.lost,
            who=who,
            number=number,
            nth=nth,
            points=hit.points,
            other=other,
        )
        said += f" {_FALLS[(hit.tower + hit.owner + 2 * hit.points + hit.lost) % len(_FALLS)]}"
    left, _, change = damaged(hit.before, hit.lost)
    if left and not change and colour(left) != colour(hit.before):
        return said + " " + tr("It is now {colour}.", colour=tinted(colour(left)))
    return said


def _use(board: Board, seat: int, held: Card) -> str:
    if held is EXCUSE:
        return tr("blocks any attack, or makes yours unblockable")
    damage, targets = DAMAGE[held], can_hit(board, seat, held)
    ways = towers.ways_to_use(board.towers[seat], NEEDS[damage])
    colours = listed((f"{SUIT_EMOJI[SUIT_OF[shade]]} {COLOUR_NAMES[shade]}" for shade in HITS[held]), "or")
    if not ways:
        return tr(
            "{damage} damage, hits {colours} towers, *but you need a {coloured} tower*",
            damage=damage,
            colours=colours,
            coloured=COLOURED[NEEDS[damage]],
        )
    if not targets:
        return tr(
            "{damage} damage, hits {colours} towers, *but no rival has such a tower*",
            damage=damage,
            colours=colours,
        )
    if None not in ways:
        return tr(
            "{damage} damage, hits {colours} towers, costing a green tower 1 pip",
            damage=damage,
            colours=colours,
        )
    return tr("{damage} damage, hits {colours} towers", damage=damage, colours=colours)


def _tower(board: Board, seat: int, at: int) -> str:
    """As in "tower 2: green, 4 pips (green 1 on red 3)"."""
    layers = [f"{COLOUR_NAMES[each.colour]} {each.size}" for each in reversed(board.towers[seat][at])]
    if size := board.owed(seat, at):
        layers.insert(0, tr("a {size} of a colour still to be chosen", size=size))
    state = reduce(
        lambda upper, lower: trc("pyramids", "{upper} on {lower}", upper=upper, lower=lower), layers
    )
    if not size:
        top = f"{COLOUR_NAMES[colour(board.towers[seat][at])]}, {pips_words(board.height(seat, at))}"
        state = f"{top} ({state})" if len(layers) > 1 else top
    return tr("tower {number}: {state}", number=at + 1, state=state)


def _wizard(scene: Scene[View], seat: int) -> str:
    board = scene.view.board
    if not board.is_in(seat):
        return tr("{who} is out.", who=scene.who(seat))
    towers = "; ".join(_tower(board, seat, at) for at in range(5) if board.height(seat, at))
    return trn(
        "{who} has {count} card, and {towers}.",
        "{who} has {count} cards, and {towers}.",
        board.hand_size(seat),
        who=scene.who(seat),
        towers=towers,
    )


class ZigguratNarrator(Narrator[View]):
    def heading(self, scene: Scene[View]) -> str:
        return tr("Turn {turn}, pile {pile}", turn=scene.view.board.turn, pile=scene.view.board.pile_size)

    def turn(self, scene: Scene[View]) -> Turn:
        return Turn(tr("Turn {turn}", turn=scene.view.board.turn))

    def status(self, scene: Scene[View]) -> str:
        board = scene.view.board
        lines = [scene.score_line(board.scores)]
        if (attack := board.attack) and not scene.look.ending:
            tower = tower_of(scene, attack.owner, attack.tower, None)
            lines.append(
                tr(
                    "Under attack: {tower}, by {card} for {damage} damage.",
                    tower=tower,
                    card=short(attack.card),
                    damage=DAMAGE[attack.card],
                )
            )
        return "\n".join(lines)

    def waiting_for(self, scene: Scene[View], who: str) -> str:
        match scene.view.board.task:
            case None:
                return tr("Waiting for {who} to take a turn", who=who)
            case Attack():
                return tr("Waiting for {who} to answer the attack", who=who)
            case Change():
                return tr("Waiting for {who} to make change", who=who)
        return tr("Waiting for {who} to pay a pip for the empty pile", who=who)

    def private(self, scene: Scene[View]) -> str:
        board, seat, hand = scene.view
        if seat is None or board.active is None or scene.look.ending:
            return ""
        if not board.is_in(seat):
            return tr("You are out, but your points still count.")
        if not hand:
            return tr("You hold no cards.")
        if isinstance(board.task, Attack) and board.awaited == seat:
            return tr("Your hand: {cards}", cards=cards_of(hand))
        uses = [f"- **{short(held)}**: {_use(board, seat, held)}" for held in hand]
        return "\n".join([tr("Your hand:"), *uses])

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        board = scene.view.board
        colours = "; ".join(
            tr(
                "{colour} {power} (hit by {suit})",
                colour=COLOUR_NAMES[shade],
                power=POWERS[shade],
                suit=suit_word(SUIT_OF[shade]),
            )
            for shade in COLOURS
        )
        return [
            *(_wizard(scene, seat) for seat in range(board.setup.players)),
            tr("Powers: {colours}.", colours=colours),
            *(tr("Latest: {news}", news=self.brief(scene, event)) for event in board.recent),
        ]

    def supply(self, scene: Scene[View]) -> str:
        heaps = [
            tr("{size}-pip", size=size)
            + " "
            + ", ".join(f"{COLOUR_NAMES[each]} ×{heap.count(each)}" for each in COLOURS if each in heap)
            for size, heap in zip(SIZES, scene.view.board.scrapyard, strict=True)
            if heap
        ]
        return tr("**Scrapyard:** {heaps}.", heaps="; ".join(heaps) or trc("the scrapyard", "empty"))

    def tell(self, scene: Scene[View], event: Event) -> str:
        """The jokes are picked by the event, so that news reads the same each time it is shown."""
        who = scene.who
        match event:
            case Attack():
                said = _threw(scene, event)
                return said + " " + tr("With the Excuse, it can't be blocked.") if event.excuse else said
            case state.Blocked(attack, cards):
                said = tr(
                    "{who} **blocked** an attack on their tower {number} with {cards}.",
                    who=who(attack.owner),
                    number=attack.tower + 1,
                    cards=cards_of(cards, " + "),
                )
                return f"{said} {_BLOCKS[cards[0].order % len(_BLOCKS)]}"
            case Hit():
                return _hit(scene, event)
            case state.Changed(seat, owner, at, pyramid):
                tower = tower_of(scene, owner, at, seat)
                return tr(
                    "{who} made change: {tower} is {colour}.",
                    who=who(seat),
                    tower=tower,
                    colour=tinted(pyramid.colour),
                )
            case state.Drew(seat, cards, emptied):
                said = trn("{who} drew {count} card.", "{who} drew {count} cards.", cards, who=who(seat))
                rent = tr("**The pile is empty**, and the rent is due: 1 pip from everyone still in.")
                return f"{said} {rent}" if emptied else said
            case state.Remodelled(seat, cards, None):
                return tr(
                    "{who} discarded {cards} to remodel, then left everything as it was.",
                    who=who(seat),
                    cards=cards_of(cards),
                )
            case state.Remodelled(seat, cards, int(at), (old, new)):
                was = COLOUR_NAMES[old]
                return tr(
                    "{who} discarded {cards} and remodelled tower {number} from {was} to {colour}.",
                    who=who(seat),
                    cards=cards_of(cards),
                    number=at + 1,
                    was=was,
                    colour=tinted(new),
                )
            case state.Out(seat, hand, forfeited):
                said = tr("{who} **is out**, and will be moving in with a nephew.", who=who(seat))
                if forfeited:
                    said += " " + tr("Their last tower goes for scrap.")
                if hand:
                    said += " " + tr("They discard {cards}.", cards=listed(map(short, hand)))
                return said
            case state.Reshuffled(cards):
                return tr("The discards were shuffled into a new pile of {number}.", number=cards)
            case state.Ended(int(survivor), pips):
                return tr(
                    "{who} is the last wizard standing: **+{pips}** for the pips left.",
                    who=who(survivor),
                    pips=pips,
                )
        return tr("The dust settles on no towers at all.")

    def brief(self, scene: Scene[View], event: Event) -> str:
        return news.brief(scene, event)

    def news(self, scene: Scene[View], moves: Sequence[Played], is_pictured: bool = True) -> Iterator[News]:
        return news.news(scene, moves)

    def feat(self, scene: Scene[View], event: Event, seat: int, points: int, stage: int) -> str:
        assert isinstance(event, Hit)
        return tr(
            "{who} toppled {tower}, for {points}.",
            who=scene.who(seat),
            tower=tower_of(scene, event.owner, event.tower, None),
            points=points,
        )

    def unseen(self, view: View) -> Cards:
        seen = {*view.hand, *view.board.discards}
        return tuple(card for card in state.deck(view.board.setup) if card not in seen)

    def verdict(self, scene: Scene[View]) -> str:
        board = scene.view.board
        survivors = [seat for seat in range(board.setup.players) if board.is_in(seat)]
        lines = [
            trn(
                "{who} was the last wizard standing: {points} for toppling towers + {count} pip left = "
                "**{scores}**.",
                "{who} was the last wizard standing: {points} for toppling towers + {count} pips left = "
                "**{scores}**.",
                board.pips(seat),
                who=scene.who(seat),
                points=board.points[seat],
                scores=board.scores[seat],
            )
            for seat in survivors
        ] or [tr("No tower was left standing, so nobody adds pips.")]
        ending = scene.look.ending
        if ending and not ending.winners:
            lines.append(tr("First place is tied, so the credit goes to a wizard who wasn't even playing."))
        elif ending and len(ending.winners) == 1 and ending.winners[0] not in survivors:
            lines.append(
                tr("{who} wins from the rubble: points count, in or out.", who=scene.who(ending.winners[0]))
            )
        return "\n".join(lines)
