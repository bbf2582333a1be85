"""Centrifuge's news and reasons, against what the rules do."""

from rules.cards import CARDS
from rules.centrifuge.game import Scored
from tests.bot.games.reading import found, games, read_news, read_reasons
from tests.cases import random_game

HAND = r"<who>(?: \((left|right)\))?"
TWO_PLAYERS = [[0, "left"], [1, "right"], [0, "right"], [1, "left"]]


def position_of(state, seat, hand):
    return TWO_PLAYERS.index([seat, hand]) if state.board.setup.players == 2 else seat


def trick(state, move):
    """With the move's card."""
    return state.board.trick.adding(CARDS[move.split()[1]])


def now(t):
    return trick(t.before, t.move)


def worth(lead, card):
    adds = lead.suits[0] in card.suits
    subtracts = not adds if len(lead.suits) == 1 else lead.suits[1] in card.suits
    return card.value * (adds - subtracts)


def total(t):
    return sum(worth(now(t).cards[0], card) for card in now(t).cards)


def extremes(t, end=None):
    """The cards of the rank that the total calls for; none if that is not the end named."""
    cards, real = now(t).cards, "highest" if total(t) > 0 else "lowest"
    rank = (max if total(t) > 0 else min)(card.value for card in cards)
    return [card for card in cards if card.value == rank and total(t) and end in (None, real)]


def by(t, seat, hand, card):
    return position_of(t.before, seat, hand) == t.before.board.trick.turn and card is now(t).cards[-1]


def played(t, seat, hand, card, points):
    return by(t, seat, hand, card) and worth(now(t).cards[0], card) == points


def led(t, seat, hand, card, adds, subtracts=""):
    return by(t, seat, hand, card) and now(t).cards == (card,) and card.suits == adds + subtracts


def took(t, seat, hand, card):
    taker = position_of(t.before, seat, hand)
    return now(t).complete and now(t).taker == taker and now(t).cards[now(t).place(taker)] is card


def is_bust(t):
    return now(t).complete and now(t).taker is None


def took_as(is_tie):
    return lambda t, seat, hand, card, end, points: (
        took(t, seat, hand, card)
        and points == total(t)
        and card in extremes(t, end)
        and (len(extremes(t)) > 1) == is_tie
    )


def tie_on(t, rank):
    return len(extremes(t)) > 1 and extremes(t)[0].rank_name == rank


def showing(t, verb, suit):
    return sum((suit in card.suits) == (verb == "shows") for card in extremes(t))


def counts(t, said):
    """From the tricks themselves, and not from the tally."""
    board, shown = t.before.board, {}
    for seat, hand, cards, suit in found(rf"{HAND} <n> <suit>", said):
        shown[position_of(t.before, seat, hand)] = suit, cards
    return len(shown) == board.seating.positions and all(
        suit == t.before.aces[position].suits
        and cards == sum(counted(t.before, position, each) for each in (*board.tricks, now(t)))
        for position, (suit, cards) in shown.items()
    )


def counted(state, position, taken):
    suit = state.aces[position].suits
    return sum(suit in card.suits for card in taken.cards) * (
        taken.taker in state.board.seating.pools[position]
    )


def is_over(t, hand):
    return isinstance(t.event, Scored) and hand == t.before.board.hand


def is_tied(t):
    scores = t.after.board.scores
    return scores.count(max(scores)) > 1 and t.after.board.hand == t.before.board.hand + 1


RANK, SIGN = r"(Crown|\d)s", r"(shows|lacks) <suit>"
NEWS = {
    rf"{HAND} led <card>: \S+ <suit> add and \S+ <suit> subtract\.": led,
    rf"{HAND} led <card>: \S+ <suit> add and all other cards subtract\.": led,
    rf"{HAND} played <card> \(<n>\): total <n>\.": lambda t, *said: (
        played(t, *said[:-1]) and said[-1] == total(t)
    ),
    rf"{HAND} played <card> \(<n>\)\.": played,
    rf"{HAND} took the trick with <card>\.": took,
    rf"{HAND} took a trick: <card> was (highest|lowest) at <n>\.": took_as(is_tie=False),
    rf"{HAND} took a trick: <card> won a tie on suit at <n>\.": lambda t, *said: took_as(is_tie=True)(
        t, *said[:-1], "highest" if total(t) > 0 else "lowest", said[-1]
    ),
    r"The trick led with <card> was a bust: its total was 0\.": lambda t, lead: (
        is_bust(t) and lead is now(t).cards[0] and not total(t)
    ),
    r"The trick led with <card> was a bust: the (\w+) cards, (\w+)s, tied\.": lambda t, lead, end, rank: (
        is_bust(t)
        and lead is now(t).cards[0]
        and len(extremes(t)) > 1
        and (end == "highest") == (total(t) > 0)
        and rank == (max if total(t) > 0 else min)(now(t).cards, key=lambda card: card.value).rank_name
    ),
    r"The trick is a bust, and is discarded\.": is_bust,
    r"A total of 0 goes to nobody\.": lambda t: not total(t),
    r"The total is <n>, so the (highest|lowest) rank (wins|would win)\.": lambda t, points, end, wins: (
        points == total(t) and extremes(t, end) and is_bust(t) == (wins == "would win")
    ),
    rf"The {RANK} tie, and (?:none {SIGN} but )?only one {SIGN}\.": lambda t, rank, verb, suit, *sign: (
        tie_on(t, rank) and showing(t, *sign) == 1 and not (verb and showing(t, verb, suit))
    ),
    rf"But the {RANK} tie, and (?:none {SIGN} but )?more than one {SIGN}\.": (
        lambda t, rank, verb, suit, *sign: (
            tie_on(t, rank) and showing(t, *sign) > 1 and not (verb and showing(t, verb, suit))
        )
    ),
    rf"But the {RANK} tie, and none shows a led suit\.": lambda t, rank: (
        tie_on(t, rank) and not any(showing(t, "shows", suit) for suit in now(t).cards[0].suits)
    ),
    r"Hand <n> is over(?:, and has been scored)?\.": is_over,
    r"Secret suits counted: ([^.]+)\.": counts,
    r"Hand <n> left the lead tied, so there is another\.": lambda t, hand: is_over(t, hand) and is_tied(t),
    r"The lead is tied, so there is another hand\.": is_tied,
}


def aims(f, position, suit, aim):
    """Whether this is a hand's secret suit, and its count helps or hurts the player as said."""
    seating = f.state.board.seating
    is_own = seating.scores_for[position] == seating.side(f.seat)
    helps = seating.polarity[position] * (1 if is_own else -1) > 0
    return suit == f.state.aces[position].suits and helps == (aim == "collects")


def gets(is_settled):
    def test(f, letter, hand, cards, suit, aim, other, otherwise):
        position = position_of(f.state, f.seat, hand)
        tricks = [trick(f.state, f.move(each)) for each in (letter, other)]
        return (
            aims(f, position, suit, aim)
            and (letter + other, aim) in (("YX", "collects"), ("XY", "avoids"))
            and tricks[0].complete == is_settled
            and [counted(f.state, position, each) for each in tricks] == [cards, otherwise]
        )

    return test


def parts_with(is_settled):
    def test(f, words, suit, hand, aim):
        position, thrown = position_of(f.state, f.seat, hand), trick(f.state, f.move(words[0]))
        return (
            aims(f, position, suit, aim)
            and (words[0] == "X") == (aim == "collects")
            and position == f.state.board.trick.turn != thrown.taker
            and suit in thrown.cards[-1].suits
            and thrown.complete == is_settled
        )

    return test


YOURS = "your (?:(left|right) )?hand"
AIM, PARTS = f"which {YOURS} (collects|avoids)", "(X gives up|Y gets rid of)"
GETS = rf"([XY]) {YOURS} gets <n> <suit> cards?, which it (collects|avoids); with ([XY]), <n>\."
REASONS = {
    f"With {GETS}": gets(is_settled=True),
    f"So far, with {GETS}": gets(is_settled=False),
    rf"{PARTS} a <suit> card, {AIM}, without winning the trick\.": parts_with(is_settled=True),
    rf"{PARTS} a <suit> card, {AIM}, and so far isn't winning the trick\.": parts_with(is_settled=False),
    rf"{PARTS} a (2|Crown), the rank that takes (low|high) tricks\.": lambda f, words, rank, end: (
        trick(f.state, f.move(words[0])).cards[-1].rank_name == rank and (rank == "2") == (end == "low")
    ),
}


def test_every_line_of_news_is_true_alone():
    played = [*games("centrifuge", range(3)), random_game(("centrifuge", 6, {}), 0)]
    assert set(read_news(NEWS, played)) == set(NEWS)


def test_every_reason_is_true():
    assert set(read_reasons(REASONS, games("centrifuge", range(3)))) == set(REASONS)
