"""Ziggurat's news in brief: an attack, its hit and the change that is made for it are one sentence."""

from collections.abc import Iterator, Sequence

from bot.games.card_words import cards_of, short
from bot.games.presenter import Concern, News, Scene
from bot.games.ziggurat.words import COLOUR_NAMES, THEIR_TOWER, YOUR_TOWER, tinted, tower_of
from render.language import Lazy, lazy, tr, trn
from rules.cards import Cards
from rules.game import Event
from rules.position import Played
from rules.ziggurat import state
from rules.ziggurat.state import Attack, Blocked, Changed, Hit, View
from rules.ziggurat.towers import colour, damaged


def _tower(scene: Scene[View], owner: int, at: int, actor: int) -> str:
    return (
        YOUR_TOWER(number=at + 1) if owner == scene.viewer else tower_of(scene, owner, at, actor, THEIR_TOWER)
    )


def _blow(hit: Hit, attack: Attack | None) -> tuple[Lazy, Lazy]:
    """For whoever dealt it, and for the others."""
    if hit.seat == hit.owner and hit.left:
        return lazy("You paid 1 pip from your tower {number}"), lazy(
            "{who} paid 1 pip from their tower {number}"
        )
    if hit.seat == hit.owner:
        own = lazy("You paid 1 pip from your tower {number}, which **fell**")
        return own, lazy("{who} paid 1 pip from their tower {number}, which **fell**")
    if attack and hit.left:
        return lazy("Your {card} hit {tower} for {damage}"), lazy("{who}’s {card} hit {tower} for {damage}")
    if attack:
        own = lazy("Your {card} **toppled** {tower}: **+{points}**")
        return own, lazy("{who}’s {card} **toppled** {tower}: **+{points}**")
    if hit.left:
        return lazy("You hit {tower} for {damage}"), lazy("{who} hit {tower} for {damage}")
    return lazy("You **toppled** {tower}: **+{points}**"), lazy("{who} **toppled** {tower}: **+{points}**")


def _hit(scene: Scene[View], hit: Hit, attack: Attack | None = None, change: Changed | None = None) -> str:
    tower, card = _tower(scene, hit.owner, hit.tower, hit.seat), attack and short(attack.card)
    parts = {"number": hit.tower + 1, "damage": hit.lost, "points": hit.points}
    news = scene.about(hit.seat, *_blow(hit, attack), tower=tower, card=card, **parts)
    left, _, owed = damaged(hit.before, hit.lost)
    top = change.pyramid.colour if change else colour(left) if left and not owed else colour(hit.before)
    return (
        f"{news}."
        if top == colour(hit.before)
        else tr("{news}: now {colour}.", news=news, colour=tinted(top))
    )


def _blocked(scene: Scene[View], attack: Attack, blockers: Cards) -> str:
    card, cards = short(attack.card), cards_of(blockers, " + ")
    if attack.seat == scene.viewer:
        return tr(
            "Your {card} was **blocked** by {who}, with {cards}.",
            card=card,
            who=scene.who(attack.owner),
            cards=cards,
        )
    own = lazy("You **blocked** {other}’s {card} with {cards}.")
    other = lazy("{who} **blocked** {other}’s {card} with {cards}.")
    return scene.about(attack.owner, own, other, other=scene.who(attack.seat), card=card, cards=cards)


def brief(scene: Scene[View], event: Event) -> str:
    match event:
        case Attack(seat, card, owner, at):
            own, other = lazy("You threw {card} at {tower}."), lazy("{who} threw {card} at {tower}.")
            return scene.about(seat, own, other, card=short(card), tower=_tower(scene, owner, at, seat))
        case Blocked(attack, cards):
            return _blocked(scene, attack, cards)
        case Hit():
            return _hit(scene, event)
        case Changed(seat, owner, at, pyramid):
            own, other = lazy("You made {tower} {colour}."), lazy("{who} made {tower} {colour}.")
            tower = _tower(scene, owner, at, seat)
            return scene.about(seat, own, other, tower=tower, colour=tinted(pyramid.colour))
        case state.Drew(seat, _, True):
            own = lazy("You emptied the pile: everyone still in pays 1 pip.")
            return scene.about(seat, own, lazy("{who} emptied the pile: everyone still in pays 1 pip."))
        case state.Drew(seat, cards) if seat == scene.viewer:
            return trn("You drew {count} card.", "You drew {count} cards.", cards)
        case state.Drew(seat, cards):
            return trn("{who} drew {count} card.", "{who} drew {count} cards.", cards, who=scene.who(seat))
        case state.Remodelled(seat, _, int(at), (_, new)):
            own = lazy("You remodelled tower {number} to {colour}.")
            other = lazy("{who} remodelled tower {number} to {colour}.")
            return scene.about(seat, own, other, number=at + 1, colour=COLOUR_NAMES[new])
        case state.Remodelled(seat):
            return scene.about(seat, lazy("You discarded three cards."), lazy("{who} discarded three cards."))
        case state.Out(seat):
            return scene.about(seat, lazy("You **are out**."), lazy("{who} **is out**."))
    return ""


def _concern(scene: Scene[View], event: Event) -> Concern:
    match event:
        case Blocked(attack):
            return Concern.OWN if scene.viewer in (attack.seat, attack.owner) else Concern.RIVAL
        case Attack() | Hit() | Changed():
            actor, target = event.seat, event.owner
        case state.Drew(seat, _, emptied) if seat != scene.viewer:
            return Concern.AFFECTS if emptied else Concern.MINOR
        case state.Out(seat):
            return Concern.AFFECTS if seat == scene.viewer else Concern.RIVAL
        case state.Drew(seat) | state.Remodelled(seat):
            actor = target = seat
        case _:
            return Concern.MINOR
    if scene.viewer == actor:
        return Concern.OWN
    return Concern.AFFECTS if scene.viewer == target else Concern.RIVAL


def _is_vital(scene: Scene[View], event: Event) -> bool:
    if isinstance(event, Hit):
        return event.owner == scene.viewer or event.points > 0
    if isinstance(event, Changed):
        return event.owner == scene.viewer
    return isinstance(event, state.Remodelled | state.Out)


def news(scene: Scene[View], moves: Sequence[Played]) -> Iterator[News]:
    events = [(at, event) for at, played in enumerate(moves) for event in played.events]
    told: dict[int, News] = {}  # by place among the events
    attack: tuple[int, Attack] | None = None
    for place, (at, event) in enumerate(events):
        before, after = (
            events[each][1] if 0 <= each < len(events) else None for each in (place - 1, place + 1)
        )
        words = "" if isinstance(event, Changed) and isinstance(before, Hit) else brief(scene, event)
        ends_attack = isinstance(event, Blocked) or (isinstance(event, Hit) and event.seat != event.owner)
        thrown = None
        if ends_attack and attack:
            (began, thrown), attack = attack, None
            declared = told.pop(began).move
            at = at if isinstance(event, Blocked) and thrown.seat != scene.viewer else declared
        if isinstance(event, Hit):
            words = _hit(scene, event, thrown, after if isinstance(after, Changed) else None)
        elif isinstance(event, Attack):
            attack = place, event
        if words:
            told[place] = News(words, _concern(scene, event), at, _is_vital(scene, event))
    return iter(told.values())
