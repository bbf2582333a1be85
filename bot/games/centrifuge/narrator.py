"""How a game of Centrifuge stands, and what has happened in it."""

from collections.abc import Iterator, Sequence

from bot.games.card_words import cards_of, short, suit_name
from bot.games.centrifuge.tricks import (
    cards_in,
    cards_laid,
    play_in_full,
    standing,
    suits_of,
    trick_in_brief,
    who,
    whose,
)
from bot.games.presenter import Concern, Narrator, News, Scene, Turn
from bot.text import SUIT_EMOJI, bold_labelled, labelled
from render.card_names import suit_word
from render.centrifuge import picture
from render.centrifuge.trick import SIDES, side_of_table
from render.language import capitalized, lazy, tr, trc, trn
from render.text import format_number, signed
from render.widgets import TEAMS
from rules import position as game
from rules.cards import Cards
from rules.centrifuge.game import Played, Scored
from rules.centrifuge.scoring import Tally
from rules.centrifuge.table import Holding, View
from rules.centrifuge.tricks import PACK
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


def _team(scene: Scene[View], side: int) -> str:
    return " & ".join(map(scene.who, scene.view.board.seating.seats_of(side)))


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
            return play_in_full(scene, event.trick)
        assert isinstance(event, Scored)
        tally, seating = event.tally, event.tally.seating
        scorers = (each for side in range(seating.sides) for each in seating.scorers(side))
        counts = ", ".join(f"{who(scene, each)} {count_of(tally, each)}" for each in scorers)
        said = tr("**Hand {hand} is over.** Secret suits counted: {counts}.", hand=tally.hand, counts=counts)
        return said + " " + tr("The lead is tied, so there is another hand.") if event.tied else said

    def brief(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Played):
            return trick_in_brief(scene, event.trick) if event.trick.complete else ""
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
                cards = "" if is_pictured and at == finished[-1] else f" ({cards_laid(scene, event.trick)})"
                yield News(trick_in_brief(scene, event.trick) + cards, Concern.AFFECTS, at)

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
