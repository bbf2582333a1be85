"""Ziggurat's news in brief: an attack, its hit and the change that is made for it are one sentence."""

from collections.abc import Iterator, Sequence

from bot.games.card_words import cards_of, short
from bot.games.presenter import Concern, News, Scene
from bot.games.ziggurat.words import tinted
from render.text import counted
from rules.game import Event
from rules.position import Played
from rules.ziggurat import state
from rules.ziggurat.state import Attack, Blocked, Changed, Hit, View
from rules.ziggurat.towers import colour, damaged


def _tower(scene: Scene[View], owner: int, at: int, actor: int) -> str:
    return f"{'their' if owner == actor != scene.viewer else scene.whose(owner)} tower {at + 1}"


def _hit(scene: Scene[View], hit: Hit, attack: Attack | None = None, change: Changed | None = None) -> str:
    tower, who = _tower(scene, hit.owner, hit.tower, hit.seat), scene.subject(hit.seat)
    if attack:
        who = f"{'Your' if hit.seat == scene.viewer else scene.whose(hit.seat)} {short(attack.card)}"
    if hit.seat == hit.owner:
        said = f"{who} paid 1 pip from {tower}{'' if hit.left else ', which **fell**'}"
    else:
        said = (
            f"{who} hit {tower} for {hit.lost}"
            if hit.left
            else f"{who} **toppled** {tower}: **+{hit.points}**"
        )
    left, _, owed = damaged(hit.before, hit.lost)
    top = change.pyramid.colour if change else colour(left) if left and not owed else colour(hit.before)
    return f"{said}." if top == colour(hit.before) else f"{said}: now {tinted(top)}."


def brief(scene: Scene[View], event: Event) -> str:
    who = scene.subject
    match event:
        case Attack(seat, card, owner, at):
            return f"{who(seat)} threw {short(card)} at {_tower(scene, owner, at, seat)}."
        case Blocked(attack, cards) if attack.seat == scene.viewer:
            blocker = f"{who(attack.owner)}, with {cards_of(cards, ' + ')}"
            return f"Your {short(attack.card)} was **blocked** by {blocker}."
        case Blocked(attack, cards):
            thrown = f"{scene.whose(attack.seat)} {short(attack.card)}"
            return f"{who(attack.owner)} **blocked** {thrown} with {cards_of(cards, ' + ')}."
        case Hit():
            return _hit(scene, event)
        case Changed(seat, owner, at, pyramid):
            return f"{who(seat)} made {_tower(scene, owner, at, seat)} {tinted(pyramid.colour)}."
        case state.Drew(seat, _, True):
            return f"{who(seat)} emptied the pile: everyone still in pays 1 pip."
        case state.Drew(seat, cards):
            return f"{who(seat)} drew {counted(cards, 'card')}."
        case state.Remodelled(seat, _, int(at), (_, new)):
            return f"{who(seat)} remodelled tower {at + 1} to {new}."
        case state.Remodelled(seat):
            return f"{who(seat)} discarded three cards."
        case state.Out(seat):
            return "You **are out**." if seat == scene.viewer else f"{who(seat)} **is out**."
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
