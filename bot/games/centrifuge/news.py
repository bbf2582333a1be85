"""Centrifuge's tricks, and the ends of its hands, in words."""

from collections.abc import Sequence

from bot.games.card_words import short, spoken, suit_name
from bot.games.presenter import Scene
from bot.text import isolated, listed, short_name
from render.centrifuge.trick import side_of_table
from render.text import format_number, signed
from rules.cards import CROWN, SUITS, Card
from rules.centrifuge.game import Scored
from rules.centrifuge.scoring import Seating, Tally
from rules.centrifuge.table import Holding, View
from rules.centrifuge.tricks import WORTH, Trick, judge


def whose(view: View, holding: Holding) -> str:
    """As in "your hand" or "your left hand"."""
    return " ".join(filter(None, ("your", side_of_table(view.board.seating, holding.position), "hand")))


def _with_hand(label: str, seating: Seating, position: int) -> str:
    hand = side_of_table(seating, position)
    return f"{label} ({hand})" if hand else label


def who(scene: Scene[View], position: int) -> str:
    seating = scene.view.board.seating
    return _with_hand(scene.who(seating.seat(position)), seating, position)


def plain_name(scene: Scene[View], position: int) -> str:
    seating = scene.view.board.seating
    return _with_hand(isolated(short_name(scene.look.names[seating.seat(position)])), seating, position)


def team(scene: Scene[View], side: int) -> str:
    return " & ".join(map(scene.who, scene.view.board.seating.seats_of(side)))


def suits_of(lead: Card) -> str:
    if lead.rank == CROWN:
        return f"{suit_name(lead.suits)} add and all other cards subtract"
    return f"{suit_name(lead.suits[0])} add and {suit_name(lead.suits[1])} subtract"


def cards_of(scene: Scene[View], trick: Trick) -> str:
    return " · ".join(
        f"{who(scene, trick.position(place))} {short(card)} ({signed(WORTH[trick.cards[0]][card])})"
        for place, card in enumerate(trick.cards)
    )


def reason(trick: Trick) -> str:
    """Why a trick goes where it does, as a plain sentence."""
    ruling, lead = judge(trick.cards), trick.cards[0]
    if not ruling.total:
        return "A total of 0 goes to nobody."
    end = "highest" if ruling.total > 0 else "lowest"
    wins = "would win" if ruling.best is None else "wins"
    rule = f"The total is {signed(ruling.total)}, so the {end} rank {wins}."
    if len(ruling.extreme) == 1:
        return rule
    rank = trick.cards[ruling.extreme[0]].rank_name
    tie = f"But the {rank}s tie" if ruling.best is None else f"The {rank}s tie"
    if not ruling.found:
        return f"{rule} {tie}, and none shows a led suit."
    how_many = "more than one" if ruling.best is None else "only one"
    settled = f"{how_many} {_has_sign(lead, ruling.sign)}"
    if ruling.sign * ruling.total < 0:
        return f"{rule} {tie}, and none {_has_sign(lead, -ruling.sign)} but {settled}."
    return f"{rule} {tie}, and {settled}."


def _has_sign(lead: Card, sign: int) -> str:
    """What gives a card this sign, as in "shows Moons"."""
    if sign > 0:
        return f"shows {SUITS[lead.suits[0]]}"
    return f"lacks {SUITS[lead.suits]}" if lead.rank == CROWN else f"shows {SUITS[lead.suits[1]]}"


def standing(scene: Scene[View], trick: Trick, takes: str, bust: str) -> str:
    """Who has a trick and why."""
    if trick.taker is None:
        return f"{bust} {reason(trick)}"
    card = trick.cards[trick.place(trick.taker)]
    return f"{who(scene, trick.taker)} {takes} with {short(card)}. {reason(trick)}"


def played(scene: Scene[View], trick: Trick) -> str:
    lead, card = trick.cards[0], trick.cards[-1]
    player = who(scene, trick.position(len(trick.cards) - 1))
    if card is lead:
        return f"{player} led {short(card)}: {suits_of(lead)}."
    said = f"{player} played {short(card)} ({signed(WORTH[lead][card])})"
    if not trick.complete:
        return f"{said}: total {signed(judge(trick.cards).total)}."
    bust = "The trick is a **bust**, and is discarded."
    return f"{said}. {standing(scene, trick, 'took the trick', bust)}"


def taken(scene: Scene[View], trick: Trick) -> str:
    """A finished trick in one line."""
    total, extreme, _, _ = judge(trick.cards)
    if trick.taker is None:
        why = "a tie on rank" if total else "its total was 0"
        return f"The trick led with {short(trick.cards[0])} was a bust: {why}."
    card, end = trick.cards[trick.place(trick.taker)], "highest" if total > 0 else "lowest"
    was = "was" if len(extreme) == 1 else "was joint"
    return f"{who(scene, trick.taker)} took a trick: {short(card)} {was} {end} at {signed(total)}."


def counts(scene: Scene[View], tally: Tally, side: int, score: int) -> str:
    """As in "Ann: +0 Wyrms, −3 Knots = −3 (total −3)"."""
    seating = tally.seating
    parts = ", ".join(
        f"{'+' if seating.polarity[each] > 0 else '−'}{len(tally.counted[each])} "
        f"{SUITS[tally.aces[each].suits]}"
        for each in seating.scorers(side)
    )
    points = f" = **{signed(tally.points(side))}**" if seating.partnered else ""
    total = "" if scene.look.totals else f" (total {format_number(score)})"
    return f"{team(scene, side)}: {parts}{points}{total}"


def scored(scene: Scene[View], event: Scored) -> str:
    """With every Ace and count."""
    tally, seating = event.tally, event.tally.seating
    taken = ", ".join(
        f"{who(scene, each)} {len(tally.counted[each])} {SUITS[tally.aces[each].suits]}"
        for side in range(seating.sides)
        for each in seating.scorers(side)
    )
    said = f"**Hand {tally.hand} is over.** Secret suits counted: {taken}."
    return f"{said} The lead is tied, so there is another hand." if event.tied else said


def trick_aloud(scene: Scene[View], trick: Trick) -> str:
    cards = ", ".join(
        f"{plain_name(scene, trick.position(place))} {spoken(card)} ({signed(WORTH[trick.cards[0]][card])})"
        for place, card in enumerate(trick.cards)
    )
    return f"{cards}. {reason(trick)}"


def tally_aloud(scene: Scene[View], tally: Tally) -> str:
    taker = tally.last.taker
    last = "was a bust" if taker is None else f"went to {plain_name(scene, taker)}"
    aces = listed(
        f"{plain_name(scene, position)} counts {len(tally.counted[position])} {SUITS[ace.suits]} "
        f"({signed(tally.worth(position))})"
        for position, ace in enumerate(tally.aces)
    )
    cards = trick_aloud(scene, tally.last)
    return f"Centrifuge, the end of hand {tally.hand}. {aces}. The last trick {last}: {cards}"


def hand_end(scene: Scene[View], tally: Tally, scores: Sequence[int]) -> list[str]:
    return [counts(scene, tally, side, score) for side, score in enumerate(scores)]
