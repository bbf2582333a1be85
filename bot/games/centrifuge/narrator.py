"""How a game of Centrifuge stands, and what has happened in it."""

from collections.abc import Iterator, Sequence

from bot.games.card_words import cards_of, short, spoken, suit_name
from bot.games.presenter import Concern, Narrator, News, Scene, Turn
from bot.text import SUIT_EMOJI, bold_labelled, isolated, labelled, short_name
from render.card_names import rank_word, suit_word
from render.centrifuge import picture
from render.centrifuge.trick import SIDES, side_of_table
from render.language import Lazy, capitalized, lazy, tr, trc, trn
from render.text import format_number, signed
from render.widgets import BADGES, TEAMS
from rules import position as game
from rules.cards import CROWN, Card, Cards
from rules.centrifuge.game import Played, Scored
from rules.centrifuge.scoring import Tally
from rules.centrifuge.table import Holding, View
from rules.centrifuge.tricks import PACK, WORTH, Trick, judge
from rules.game import Event

# By whether a card has been led, and by hand.
_WAITING = {
    (False, ""): lazy("Waiting for {who} to lead"),
    (False, "left"): lazy("Waiting for {who} to lead from their left hand"),
    (False, "right"): lazy("Waiting for {who} to lead from their right hand"),
    (True, ""): lazy("Waiting for {who} to play a card"),
    (True, "left"): lazy("Waiting for {who} to play a card from their left hand"),
    (True, "right"): lazy("Waiting for {who} to play a card from their right hand"),
}


def whose(view: View, holding: Holding) -> str:
    hands = {"": tr("your hand"), "left": tr("your left hand"), "right": tr("your right hand")}
    return hands[side_of_table(view.board.seating, holding.position)]


def who(scene: Scene[View], position: int, plain: bool = False) -> str:
    seating = scene.view.board.seating
    seat, hand = seating.seat(position), side_of_table(seating, position)
    name = isolated(short_name(scene.look.names[seat])) if plain else scene.who(seat)
    return f"{name} ({SIDES[hand]})" if hand else name


def _team(scene: Scene[View], side: int) -> str:
    return " & ".join(map(scene.who, scene.view.board.seating.seats_of(side)))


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


def _played(scene: Scene[View], trick: Trick) -> str:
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


def _taken(scene: Scene[View], trick: Trick) -> str:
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


def _laid(scene: Scene[View], trick: Trick) -> str:
    """Each card after its player's badge."""
    seats = (scene.view.board.seating.seat(trick.position(place)) for place in range(len(trick.cards)))
    return " ".join(
        BADGES[seat] + short(card).replace(" ", "") for seat, card in zip(seats, trick.cards, strict=True)
    )


def hand_end(scene: Scene[View], tally: Tally, scores: Sequence[int]) -> Iterator[str]:
    """A line for each side, as in "Ann: +0 Wyrms, −3 Knots = −3 (total −3)"."""
    seating = tally.seating
    for side, score in enumerate(scores):
        signs = {each: "+" if seating.polarity[each] > 0 else "−" for each in seating.scorers(side)}
        parts = ", ".join(sign + count_of(tally, each) for each, sign in signs.items())
        points = f" = **{signed(tally.points(side))}**" if seating.partnered else ""
        total = "" if scene.look.totals else " " + tr("(total {total})", total=format_number(score))
        yield labelled(_team(scene, side), f"{parts}{points}{total}")


def count_of(tally: Tally, position: int) -> str:
    return trc(
        "cards that show a suit",
        "{number} {suit}",
        number=len(tally.counted[position]),
        suit=suit_word(tally.aces[position].suits),
    )


def _aim(view: View, holding: Holding) -> str:
    seating, position = view.board.seating, holding.position
    suit, is_positive = f"**{suit_name(holding.ace.suits)}**", seating.polarity[position] > 0
    if not seating.partnered:
        return tr("Your secret suit is {suit}: each card you take that shows it scores 1.", suit=suit)
    worth = _worth(view, position)
    if seating.players > 2 and is_positive:
        return tr(
            "You are **positive**, so collect your secret suit, {suit}: {worth}", suit=suit, worth=worth
        )
    if seating.players > 2:
        return tr("You are **negative**, so avoid your secret suit, {suit}: {worth}", suit=suit, worth=worth)
    if is_positive:
        return tr(
            "This hand is **positive**, so collect its secret suit, {suit}: {worth}", suit=suit, worth=worth
        )
    if picture.collects(seating, position):
        return tr(
            "This hand is **negative**, so collect its secret suit, {suit}: {worth}", suit=suit, worth=worth
        )
    return tr("This hand is **negative**, so avoid its secret suit, {suit}: {worth}", suit=suit, worth=worth)


def _worth(view: View, position: int) -> str:
    """Of a card of its secret suit, to one of two partners or hands."""
    seating = view.board.seating
    points, is_pooled = signed(seating.polarity[position]), len(seating.pools[position]) > 1
    if seating.players > 2 and is_pooled:
        return tr("each one you or your partner take is {points} for your team.", points=points)
    if seating.players > 2:
        return tr("each one you take is {points} for your team.", points=points)
    if is_pooled:
        return tr("each one either of your hands takes is {points} for you.", points=points)
    if seating.scores_for[position] == view.seat:
        return tr("each one it takes is {points} for you.", points=points)
    return tr("each one it takes is {points} for your opponent.", points=points)


class CentrifugeNarrator(Narrator[View]):
    def heading(self, scene: Scene[View]) -> str:
        board = scene.view.board
        if board.setup.at_once:
            return tr("Board {number} of {last}", number=board.hand, last=board.setup.options["hands"])
        if board.over:
            return trn("After {count} hand", "After {count} hands", board.hand)
        said = lazy("Hand {hand}, trick {trick}/{tricks}")
        if board.closing:
            said = lazy("Hand {hand} (tie-break), trick {trick}/{tricks}")
        return said(hand=board.hand, trick=len(board.tricks) + 1, tricks=board.seating.tricks)

    def turn(self, scene: Scene[View]) -> Turn:
        board = scene.view.board
        number, trick = board.hand, len(board.tricks) + 1
        return Turn(
            tr("Board {number}", number=number)
            if board.setup.at_once
            else tr("Hand {number}", number=number),
            tr("trick {trick}", trick=trick),
        )

    def status(self, scene: Scene[View]) -> str:
        board = scene.view.board
        seating, trick, options = board.seating, board.trick, board.setup.options
        scores = (f"{_team(scene, side)} {format_number(score)}" for side, score in enumerate(board.scores))
        lines = [" · ".join(scores)]
        if board.over and board.tally:
            return "\n".join(
                [*lines, tr("In hand {hand}:", hand=board.hand), *hand_end(scene, board.tally, board.scores)]
            )
        if scene.look.ending:  # by a resignation
            return lines[0]
        if board.closing:
            lines.append(tr("-# The first to lead alone after a hand wins."))
        elif not board.setup.at_once:
            lines.append(
                tr(
                    "-# Playing to {target}, or to the end of hand {last}.",
                    target=options["target"],
                    last=options["hands"],
                )
            )
        if seating.partnered and seating.players > 2:
            for side in range(seating.sides):
                positive, negative = map(scene.who, seating.scorers(side))
                lines.append(
                    tr(
                        "Team {letter}: {positive} is positive, and {negative} negative.",
                        letter=TEAMS[side],
                        positive=positive,
                        negative=negative,
                    )
                )
        if trick.cards:
            lines.append(tr("**This trick:** {rule}.", rule=suits_of(trick.cards[0])))
            lines.append(cards_in(scene, trick))
            lines.append(
                standing(
                    scene, trick, lazy("{who} is taking it with {card}."), tr("Nobody is taking it yet.")
                )
            )
        if board.tricks:
            last = standing(scene, board.tricks[-1], lazy("{who} took it with {card}."), tr("a bust."))
            lines.append("-# " + tr("Last trick: {trick}", trick=last))
        return "\n".join(lines)

    def waiting_for(self, scene: Scene[View], who: str) -> str:
        board = scene.view.board
        return _WAITING[bool(board.trick.cards), side_of_table(board.seating, board.trick.turn)](who=who)

    def private(self, scene: Scene[View]) -> str:
        view = scene.view
        if scene.look.ending or not (holding := view.shown):
            return ""
        hand, cards = capitalized(whose(view, holding)), cards_of(holding.cards) or tr("no cards left")
        partner = view.board.seating.partner(view.seat or 0)
        team = "" if partner is None else tr("Your partner is {who}.", who=scene.who(partner)) + " "
        so_far = tr("So far: **{number}**.", number=view.count(holding))
        return f"{bold_labelled(hand, cards)}\n{team}{_aim(view, holding)} {so_far}"

    def hands(self, view: View) -> str:
        said = []
        for each in view.holdings:
            side = SIDES.get(side_of_table(view.board.seating, each.position), "")
            secret = tr("(secret suit {emoji})", emoji=SUIT_EMOJI[each.ace.suits])
            said.append(f"{side} {cards_of(each.cards)} {secret}".strip())
        return "; ".join(said)

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        board, trick = scene.view.board, scene.view.board.trick
        lines = [tr("Last trick: {trick}", trick=cards_in(scene, board.tricks[-1]))] if board.tricks else []
        if not (board.over or scene.look.ending):
            to_come = map(trick.position, range(len(trick.cards), trick.positions))
            lines.append(tr("Still to play: {names}", names=", ".join(who(scene, each) for each in to_come)))
        return lines

    def tell(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Played):
            return _played(scene, event.trick)
        assert isinstance(event, Scored)
        tally, seating = event.tally, event.tally.seating
        scorers = (each for side in range(seating.sides) for each in seating.scorers(side))
        counts = ", ".join(f"{who(scene, each)} {count_of(tally, each)}" for each in scorers)
        said = tr("**Hand {hand} is over.** Secret suits counted: {counts}.", hand=tally.hand, counts=counts)
        return said + " " + tr("The lead is tied, so there is another hand.") if event.tied else said

    def brief(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Played):
            return _taken(scene, event.trick) if event.trick.complete else ""
        assert isinstance(event, Scored)
        if event.tied:
            return tr("Hand {hand} left the lead tied, so there is another.", hand=event.tally.hand)
        return tr("Hand {hand} is over, and has been scored.", hand=event.tally.hand)

    def news(
        self, scene: Scene[View], moves: Sequence[game.Played], is_pictured: bool = True
    ) -> Iterator[News]:
        """A picture has the trick in play and the one before it. Any other is spelled out."""
        events = [(at, event) for at, played in enumerate(moves) for event in played.events]
        finished = [at for at, event in events if isinstance(event, Played) and event.trick.complete]
        for at, event in events:
            if not isinstance(event, Played):
                yield News(self.brief(scene, event), Concern.MINOR, at)
                continue
            if moves[at].seat == scene.viewer:
                card = short(event.trick.cards[-1])
                yield News(
                    tr("You played {card}.", card=card)
                    if event.trick.cards[1:]
                    else tr("You led {card}.", card=card),
                    Concern.OWN,
                    at,
                    is_vital=False,
                )
            if at in finished:
                cards = "" if is_pictured and at == finished[-1] else f" ({_laid(scene, event.trick)})"
                yield News(_taken(scene, event.trick) + cards, Concern.AFFECTS, at)

    def feat(self, scene: Scene[View], event: Event, seat: int, points: int, stage: int) -> str:
        assert isinstance(event, Scored)
        seats = len(event.tally.seating.seats_of(side := event.tally.seating.side(seat)))
        parts = {"team": _team(scene, side), "points": points, "number": stage}
        if scene.view.board.setup.at_once:
            return trn(
                "{team} scored {points} on board {number}.",
                "{team} scored {points} on board {number}.",
                seats,
                **parts,
            )
        return trn(
            "{team} scored {points} in hand {number}.",
            "{team} scored {points} in hand {number}.",
            seats,
            **parts,
        )

    def unseen(self, view: View) -> Cards:
        """With two hands, the one that may not be looked at now is among them."""
        tricks = (*view.board.tricks, view.board.trick)
        seen = {*(view.shown.cards if view.shown else ())}.union(*(trick.cards for trick in tricks))
        return tuple(card for card in PACK if card not in seen)

    def verdict(self, scene: Scene[View]) -> str:
        board, options = scene.view.board, scene.view.board.setup.options
        if max(board.scores) >= options["target"]:
            return tr("The target of {target} was reached.", target=options["target"])
        if board.hand == options["hands"]:
            return tr(
                "That was the last hand, with nobody at the target of {target}.", target=options["target"]
            )
        return tr("That hand broke the tie for the lead.")
