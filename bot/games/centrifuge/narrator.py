"""How a game of Centrifuge stands, and what has happened in it."""

from collections.abc import Iterator, Sequence

from bot.games.card_words import cards_of, short, spoken, suit_name
from bot.games.presenter import Concern, Narrator, News, Scene, Turn
from bot.text import SUIT_EMOJI, isolated, short_name
from render.centrifuge import picture
from render.centrifuge.trick import side_of_table
from render.text import counted, format_number, signed
from render.widgets import BADGES, TEAMS
from rules import position as game
from rules.cards import CROWN, SUITS, Card, Cards
from rules.centrifuge.game import Played, Scored
from rules.centrifuge.scoring import Tally
from rules.centrifuge.table import Holding, View
from rules.centrifuge.tricks import PACK, WORTH, Trick, judge
from rules.game import Event


def whose(view: View, holding: Holding) -> str:
    """As in "your hand" or "your left hand"."""
    return " ".join(filter(None, ("your", side_of_table(view.board.seating, holding.position), "hand")))


def who(scene: Scene[View], position: int, plain: bool = False) -> str:
    seating = scene.view.board.seating
    seat, hand = seating.seat(position), side_of_table(seating, position)
    name = isolated(short_name(scene.look.names[seat])) if plain else scene.who(seat)
    return f"{name} ({hand})" if hand else name


def _team(scene: Scene[View], side: int) -> str:
    return " & ".join(map(scene.who, scene.view.board.seating.seats_of(side)))


def suits_of(lead: Card) -> str:
    if lead.rank == CROWN:
        return f"{suit_name(lead.suits)} add and all other cards subtract"
    return f"{suit_name(lead.suits[0])} add and {suit_name(lead.suits[1])} subtract"


def cards_in(scene: Scene[View], trick: Trick, plain: bool = False) -> str:
    say, between = (spoken, ", ") if plain else (short, " · ")
    return between.join(
        f"{who(scene, trick.position(place), plain)} {say(card)} ({signed(WORTH[trick.cards[0]][card])})"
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


def _played(scene: Scene[View], trick: Trick) -> str:
    lead, card = trick.cards[0], trick.cards[-1]
    player = who(scene, trick.position(len(trick.cards) - 1))
    if card is lead:
        return f"{player} led {short(card)}: {suits_of(lead)}."
    said = f"{player} played {short(card)} ({signed(WORTH[lead][card])})"
    if not trick.complete:
        return f"{said}: total {signed(judge(trick.cards).total)}."
    bust = "The trick is a **bust**, and is discarded."
    return f"{said}. {standing(scene, trick, 'took the trick', bust)}"


def _taken(scene: Scene[View], trick: Trick) -> str:
    """A finished trick in one line."""
    total, extreme, _, _ = judge(trick.cards)
    end = "highest" if total > 0 else "lowest"
    tie = f"the {end} cards, {trick.cards[extreme[0]].rank_name}s," if extreme else ""
    if trick.taker is None:
        why = f"{tie} tied" if total else "its total was 0"
        return f"The trick led with {short(trick.cards[0])} was a bust: {why}."
    card, seating = trick.cards[trick.place(trick.taker)], scene.view.board.seating
    taker = "You" if seating.seat(trick.taker) == scene.viewer else scene.who(seating.seat(trick.taker))
    if hand := side_of_table(seating, trick.taker):
        taker += f" ({hand})"
    won = f"was {end}" if len(extreme) == 1 else "won a tie on suit"
    return f"{taker} took a trick: {short(card)} {won} at {signed(total)}."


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
        total = "" if scene.look.totals else f" (total {format_number(score)})"
        yield f"{_team(scene, side)}: {parts}{points}{total}"


def count_of(tally: Tally, position: int) -> str:
    return f"{len(tally.counted[position])} {SUITS[tally.aces[position].suits]}"


def _aim(view: View, holding: Holding) -> str:
    seating, position = view.board.seating, holding.position
    suit, sign = f"**{suit_name(holding.ace.suits)}**", seating.polarity[position]
    if not seating.partnered:
        return f"Your secret suit is {suit}: each card you take that shows it scores 1."
    role = f"**{'positive' if sign > 0 else 'negative'}**"
    verb = "collect" if picture.collects(seating, position) else "avoid"
    pooled = len(seating.pools[position]) > 1
    if seating.players > 2:
        subject, own, to = "You are", "your", "your team"
        takes = "you or your partner take" if pooled else "you take"
    else:
        subject, own = "This hand is", "its"
        to = "you" if seating.scores_for[position] == view.seat else "your opponent"
        takes = "either of your hands takes" if pooled else "it takes"
    each = f"each one {takes} is {signed(sign)} for {to}"
    return f"{subject} {role}, so {verb} {own} secret suit, {suit}: {each}."


class CentrifugeNarrator(Narrator[View]):
    def heading(self, scene: Scene[View]) -> str:
        board = scene.view.board
        if board.setup.at_once:
            return f"Board {board.hand} of {board.setup.options['hands']}"
        if board.over:
            return f"After {counted(board.hand, 'hand')}"
        hand = f"Hand {board.hand} (tie-break)" if board.closing else f"Hand {board.hand}"
        return f"{hand}, trick {len(board.tricks) + 1}/{board.seating.tricks}"

    def turn(self, scene: Scene[View]) -> Turn:
        board = scene.view.board
        stage = "Board" if board.setup.at_once else "Hand"
        return Turn(f"{stage} {board.hand}", f"trick {len(board.tricks) + 1}")

    def status(self, scene: Scene[View]) -> str:
        board = scene.view.board
        seating, trick, options = board.seating, board.trick, board.setup.options
        scores = (f"{_team(scene, side)} {format_number(score)}" for side, score in enumerate(board.scores))
        lines = [" · ".join(scores)]
        if board.over and board.tally:
            return "\n".join([*lines, f"In hand {board.hand}:", *hand_end(scene, board.tally, board.scores)])
        if scene.look.ending:  # by a resignation
            return lines[0]
        if board.closing:
            lines.append("-# The first to lead alone after a hand wins.")
        elif not board.setup.at_once:
            lines.append(f"-# Playing to {options['target']}, or to the end of hand {options['hands']}.")
        if seating.partnered and seating.players > 2:
            for side in range(seating.sides):
                positive, negative = map(scene.who, seating.scorers(side))
                lines.append(f"Team {TEAMS[side]}: {positive} is positive, and {negative} negative.")
        if trick.cards:
            lines.append(f"**This trick:** {suits_of(trick.cards[0])}.")
            lines.append(cards_in(scene, trick))
            lines.append(standing(scene, trick, "is taking it", "Nobody is taking it yet."))
        if board.tricks:
            lines.append(f"-# Last trick: {standing(scene, board.tricks[-1], 'took it', 'a bust.')}")
        return "\n".join(lines)

    def waiting_for(self, scene: Scene[View], who: str) -> str:
        board = scene.view.board
        waiting = f"Waiting for {who} to play a card" if board.trick.cards else f"Waiting for {who} to lead"
        hand = side_of_table(board.seating, board.trick.turn)
        return f"{waiting} from their {hand} hand" if hand else waiting

    def private(self, scene: Scene[View]) -> str:
        view = scene.view
        if scene.look.ending or not (holding := view.shown):
            return ""
        hand, cards = whose(view, holding).capitalize(), cards_of(holding.cards) or "no cards left"
        partner = view.board.seating.partner(view.seat or 0)
        team = "" if partner is None else f"Your partner is {scene.who(partner)}. "
        return f"**{hand}:** {cards}\n{team}{_aim(view, holding)} So far: **{view.count(holding)}**."

    def hands(self, view: View) -> str:
        return "; ".join(
            f"{side_of_table(view.board.seating, each.position)} {cards_of(each.cards)} "
            f"(secret suit {SUIT_EMOJI[each.ace.suits]})".strip()
            for each in view.holdings
        )

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        board, trick = scene.view.board, scene.view.board.trick
        lines = [f"Last trick: {cards_in(scene, board.tricks[-1])}"] if board.tricks else []
        if not (board.over or scene.look.ending):
            to_come = map(trick.position, range(len(trick.cards), trick.positions))
            lines.append(f"Still to play: {', '.join(who(scene, each) for each in to_come)}")
        return lines

    def tell(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Played):
            return _played(scene, event.trick)
        assert isinstance(event, Scored)
        tally, seating = event.tally, event.tally.seating
        scorers = (each for side in range(seating.sides) for each in seating.scorers(side))
        counts = ", ".join(f"{who(scene, each)} {count_of(tally, each)}" for each in scorers)
        said = f"**Hand {tally.hand} is over.** Secret suits counted: {counts}."
        return f"{said} The lead is tied, so there is another hand." if event.tied else said

    def brief(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Played):
            return _taken(scene, event.trick) if event.trick.complete else ""
        assert isinstance(event, Scored)
        if event.tied:
            return f"Hand {event.tally.hand} left the lead tied, so there is another."
        return f"Hand {event.tally.hand} is over, and has been scored."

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
                verb = "played" if event.trick.cards[1:] else "led"
                yield News(f"You {verb} {short(event.trick.cards[-1])}.", Concern.OWN, at, is_vital=False)
            if at in finished:
                cards = "" if is_pictured and at == finished[-1] else f" ({_laid(scene, event.trick)})"
                yield News(_taken(scene, event.trick) + cards, Concern.AFFECTS, at)

    def feat(self, scene: Scene[View], event: Event, seat: int, points: int, stage: int) -> str:
        assert isinstance(event, Scored)
        where = f"on board {stage}" if scene.view.board.setup.at_once else f"in hand {stage}"
        return f"{_team(scene, event.tally.seating.side(seat))} scored {points} {where}."

    def unseen(self, view: View) -> Cards:
        """With two hands, the one that may not be looked at now is among them."""
        tricks = (*view.board.tricks, view.board.trick)
        seen = {*(view.shown.cards if view.shown else ())}.union(*(trick.cards for trick in tricks))
        return tuple(card for card in PACK if card not in seen)

    def verdict(self, scene: Scene[View]) -> str:
        board, options = scene.view.board, scene.view.board.setup.options
        if max(board.scores) >= options["target"]:
            return f"The target of {options['target']} was reached."
        if board.hand == options["hands"]:
            return f"That was the last hand, with nobody at the target of {options['target']}."
        return "That hand broke the tie for the lead."
