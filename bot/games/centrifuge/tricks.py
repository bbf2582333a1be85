"""A Centrifuge trick in words: who played what, and why it goes where it does."""

from bot.games.card_words import short, spoken, suit_name
from bot.games.presenter import Scene
from bot.text import isolated, short_name
from render.card_names import rank_word, suit_word
from render.centrifuge.trick import SIDES, side_of_table
from render.language import Lazy, lazy, tr
from render.text import signed
from render.widgets import BADGES
from rules.cards import CROWN, Card
from rules.centrifuge.table import Holding, View
from rules.centrifuge.tricks import WORTH, Trick, judge


def whose(view: View, holding: Holding) -> str:
    hands = {"": tr("your hand"), "left": tr("your left hand"), "right": tr("your right hand")}
    return hands[side_of_table(view.board.seating, holding.position)]


def who(scene: Scene[View], position: int, plain: bool = False) -> str:
    seating = scene.view.board.seating
    seat, hand = seating.seat(position), side_of_table(seating, position)
    name = isolated(short_name(scene.look.names[seat])) if plain else scene.who(seat)
    return f"{name} ({SIDES[hand]})" if hand else name


def suits_of(lead: Card) -> str:
    if lead.rank == CROWN:
        return tr("{suit} add and all other cards subtract", suit=suit_name(lead.suits))
    first, second = map(suit_name, lead.suits)
    return tr("{first} add and {second} subtract", first=first, second=second)


def cards_in(scene: Scene[View], trick: Trick, plain: bool = False) -> str:
    say, between = (spoken, ", ") if plain else (short, " · ")
    return between.join(
        f"{who(scene, trick.position(place), plain)} {say(card)} ({signed(WORTH[trick.cards[0]][card])})"
        for place, card in enumerate(trick.cards)
    )


def reason(trick: Trick) -> str:
    """Why a trick goes where it does, as a plain sentence."""
    ruling = judge(trick.cards)
    if not ruling.total:
        return tr("A total of 0 goes to nobody.")
    total = signed(ruling.total)
    if ruling.best is None and ruling.total > 0:
        rule = tr("The total is {total}, so the highest rank would win.", total=total)
    elif ruling.best is None:
        rule = tr("The total is {total}, so the lowest rank would win.", total=total)
    elif ruling.total > 0:
        rule = tr("The total is {total}, so the highest rank wins.", total=total)
    else:
        rule = tr("The total is {total}, so the lowest rank wins.", total=total)
    return rule if len(ruling.extreme) == 1 else f"{rule} {_tie(trick)}"


def _tie(trick: Trick) -> str:
    """How the suits settle a tie in rank, or fail to."""
    ruling, lead = judge(trick.cards), trick.cards[0]
    rank, is_settled = rank_word(trick.cards[ruling.extreme[0]]), ruling.best is not None
    if not ruling.found:
        return tr("But the {rank}s tie, and none shows a led suit.", rank=rank)
    # With a Crown led, a card subtracts by lacking its one suit.
    suit, other = (suit_word(lead.suits[0 if sign > 0 else -1]) for sign in (ruling.sign, -ruling.sign))
    is_lacking, is_fallback = lead.rank == CROWN and ruling.sign < 0, ruling.sign * ruling.total < 0
    if is_fallback and is_lacking:
        return tr(
            "But the {rank}s tie, and none shows {suit} but more than one lacks {suit}.", rank=rank, suit=suit
        )
    if is_fallback and lead.rank == CROWN:
        return tr(
            "But the {rank}s tie, and none lacks {suit} but more than one shows {suit}.", rank=rank, suit=suit
        )
    if is_fallback and is_settled:
        return tr(
            "The {rank}s tie, and none shows {other} but only one shows {suit}.",
            rank=rank,
            other=other,
            suit=suit,
        )
    if is_fallback:
        return tr(
            "But the {rank}s tie, and none shows {other} but more than one shows {suit}.",
            rank=rank,
            other=other,
            suit=suit,
        )
    if is_lacking and is_settled:
        return tr("The {rank}s tie, and only one lacks {suit}.", rank=rank, suit=suit)
    if is_lacking:
        return tr("But the {rank}s tie, and more than one lacks {suit}.", rank=rank, suit=suit)
    if is_settled:
        return tr("The {rank}s tie, and only one shows {suit}.", rank=rank, suit=suit)
    return tr("But the {rank}s tie, and more than one shows {suit}.", rank=rank, suit=suit)


def standing(scene: Scene[View], trick: Trick, takes: Lazy, bust: str) -> str:
    """Who has a trick and why."""
    if trick.taker is None:
        return f"{bust} {reason(trick)}"
    card = trick.cards[trick.place(trick.taker)]
    return f"{takes(who=who(scene, trick.taker), card=short(card))} {reason(trick)}"


def play_in_full(scene: Scene[View], trick: Trick) -> str:
    lead, card = trick.cards[0], trick.cards[-1]
    player = who(scene, trick.position(len(trick.cards) - 1))
    if card is lead:
        return tr("{who} led {card}: {rule}.", who=player, card=short(card), rule=suits_of(lead))
    worth, total = signed(WORTH[lead][card]), signed(judge(trick.cards).total)
    if not trick.complete:
        return tr(
            "{who} played {card} ({worth}): total {total}.",
            who=player,
            card=short(card),
            worth=worth,
            total=total,
        )
    takes, bust = lazy("{who} took the trick with {card}."), tr("The trick is a **bust**, and is discarded.")
    return (
        tr("{who} played {card} ({worth}).", who=player, card=short(card), worth=worth)
        + " "
        + standing(scene, trick, takes, bust)
    )


def trick_in_brief(scene: Scene[View], trick: Trick) -> str:
    """A finished trick in one line."""
    if trick.taker is None:
        return _bust(trick)
    ruling, seating = judge(trick.cards), scene.view.board.seating
    card, total = short(trick.cards[trick.place(trick.taker)]), signed(ruling.total)
    if len(ruling.extreme) > 1:
        why = tr("{card} won a tie on suit at {total}.", card=card, total=total)
    else:
        why = (
            tr("{card} was highest at {total}.", card=card, total=total)
            if ruling.total > 0
            else tr("{card} was lowest at {total}.", card=card, total=total)
        )
    if seating.seat(trick.taker) != scene.viewer:
        return tr("{who} took a trick: {why}", who=who(scene, trick.taker), why=why)
    if side := SIDES.get(side_of_table(seating, trick.taker)):
        return tr("You ({side}) took a trick: {why}", side=side, why=why)
    return tr("You took a trick: {why}", why=why)


def _bust(trick: Trick) -> str:
    ruling, card = judge(trick.cards), short(trick.cards[0])
    if not ruling.total:
        return tr("The trick led with {card} was a bust: its total was 0.", card=card)
    rank = rank_word(trick.cards[ruling.extreme[0]])
    if ruling.total > 0:
        return tr(
            "The trick led with {card} was a bust: the highest cards, {rank}s, tied.", card=card, rank=rank
        )
    return tr("The trick led with {card} was a bust: the lowest cards, {rank}s, tied.", card=card, rank=rank)


def cards_laid(scene: Scene[View], trick: Trick) -> str:
    """Each card after its player's badge."""
    seats = (scene.view.board.seating.seat(trick.position(place)) for place in range(len(trick.cards)))
    return " ".join(
        BADGES[seat] + short(card).replace(" ", "") for seat, card in zip(seats, trick.cards, strict=True)
    )
