"""Ziggurat's account of what happened, and the phrases that its prompts share."""

from bot.games.card_words import short
from bot.games.presenter import Scene
from bot.text import listed, ordinal
from render.text import counted
from rules.cards import Cards
from rules.game import Event
from rules.ziggurat.combat import DAMAGE
from rules.ziggurat.state import Attack, Blocked, Changed, Drew, Ended, Hit, Out, Remodelled, Reshuffled, View
from rules.ziggurat.towers import BLACK, BLUE, GREEN, ORANGE, RED, YELLOW, colour, damaged

DOTS = {RED: "🔴", BLUE: "🔵", YELLOW: "🟡", ORANGE: "🟠", BLACK: "⚫", GREEN: "🟢"}
_VERBS = {
    1: ("flicked", "lobbed", "wheezed"),
    2: ("hurled", "flung", "bowled"),
    3: ("unleashed", "thundered"),
}
_BLOCKS = ("The spell fizzled.", "The spell went off in a sulk.", "Barely an eyebrow singed.")
_FALLS = ("The pigeons are furious.", "There goes the library.", "It was draughty anyway.", "Mind the dust.")


def tinted(shade: str) -> str:
    return f"{DOTS[shade]} {shade}"


def cards_of(cards: Cards, between: str = ", ") -> str:
    return between.join(map(short, cards))


def tower_of(scene: Scene[View], owner: int, at: int, speaker: int | None, own: str = "their own") -> str:
    return f"{own if owner == speaker else scene.who(owner) + '’s'} tower {at + 1}"


def tell(scene: Scene[View], event: Event) -> str:
    """The jokes are picked by the event, so that news reads the same each time it is shown."""
    who = scene.who
    match event:
        case Attack(seat, card, owner, at, shade, excuse):
            verbs = _VERBS[DAMAGE[card]]
            said = (
                f"{who(seat)} {verbs[card.order % len(verbs)]} {short(card)} at {who(owner)}’s "
                f"{shade} tower {at + 1}, for {DAMAGE[card]} damage."
            )
            return f"{said} With the Excuse, it can't be blocked." if excuse else said
        case Blocked(_, cards):
            return f"{brief(scene, event)} {_BLOCKS[cards[0].order % len(_BLOCKS)]}"
        case Hit():
            return _hit(scene, event)
        case Changed(seat, owner, at, pyramid):
            return f"{who(seat)} made change: {tower_of(scene, owner, at, seat)} is {tinted(pyramid.colour)}."
        case Drew(seat, cards, emptied):
            said = f"{who(seat)} drew {counted(cards, 'card')}."
            if emptied:
                said += " **The pile is empty**, and the rent is due: 1 pip from everyone still in."
            return said
        case Remodelled(seat, cards, None):
            return f"{who(seat)} discarded {cards_of(cards)} to remodel, then left everything as it was."
        case Remodelled(seat, cards, int(at), (old, new)):
            swap = f"tower {at + 1} from {old} to {tinted(new)}"
            return f"{who(seat)} discarded {cards_of(cards)} and remodelled {swap}."
        case Out(seat, hand, forfeited):
            said = f"{who(seat)} **is out**, and will be moving in with a nephew."
            if forfeited:
                said += " Their last tower goes for scrap."
            if hand:
                said += f" They discard {listed(map(short, hand))}."
            return said
        case Reshuffled(cards):
            return f"The discards were shuffled into a new pile of {cards}."
        case Ended(int(survivor), pips):
            return f"{who(survivor)} is the last wizard standing: **+{pips}** for the pips left."
        case _:
            return "The dust settles on no towers at all."


def brief(scene: Scene[View], event: Event) -> str:
    who = scene.who
    match event:
        case Attack(seat, card, owner, at):
            verbs = _VERBS[DAMAGE[card]]
            verb = verbs[card.order % len(verbs)]
            return f"{who(seat)} {verb} {short(card)} at {who(owner)}’s tower {at + 1}."
        case Blocked(attack, cards):
            target = f"their tower {attack.tower + 1}"
            return f"{who(attack.owner)} **blocked** an attack on {target} with {cards_of(cards, ' + ')}."
        case Hit(seat, owner, at) if seat == owner:
            return (
                f"{who(seat)} paid 1 pip from their tower {at + 1}{'' if event.left else ', which **fell**'}."
            )
        case Hit(seat, owner, at) if event.points:
            return f"{who(owner)}’s tower {at + 1} **fell**: **+{event.points}** to {who(seat)}."
        case Drew(seat, _, True):
            return f"{who(seat)} emptied the pile: everyone still in pays 1 pip."
        case Remodelled(seat, _, int(at), (_, new)):
            return f"{who(seat)} remodelled tower {at + 1} to {new}."
        case Remodelled(seat):
            return f"{who(seat)} discarded three cards."
        case Out(seat):
            return f"{who(seat)} **is out**."
        case Drew():
            return tell(scene, event)
    return ""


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
