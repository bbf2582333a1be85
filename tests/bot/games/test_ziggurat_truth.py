"""Ziggurat's news and reasons, against what the rules do."""

from itertools import accumulate, permutations
from random import Random

import pytest

from bot.games.boards import scene_on
from bot.games.ziggurat import PRESENTER
from bot.play.screens.table import table_screen
from render.widgets import Look
from rules.cards import EXCUSE
from rules.ziggurat.combat import DAMAGE, blocks
from rules.ziggurat.state import Attack, Blocked, Change, Changed, Crumble, Hit, Out, Remodelled
from rules.ziggurat.towers import pips
from tests.bot.games.reading import NAMES, games, read_news, read_reasons, read_reasons_at
from tests.bot.seeded import NOW, table_at
from tests.rules.ziggurat_oracle import arranged, disguise, play

SHADE = r"(?:\S )?(red|blue|yellow|orange|black|green)"
POWER = r", which (attacks with [\w ]+|blocks|stands in for any colour)\."
GIVES = {"red": "Ace to 5", "blue": "6 to 9", "yellow": "Crowns", "black": "blocks", "green": "any colour"}
JOKES = (
    r"(?:The spell fizzled|The spell went off in a sulk|Barely an eyebrow singed|The pigeons are furious"
    r"|There goes the library|It was draughty anyway|Mind the dust)\."
)


def top(state, owner, at):
    return state.board.towers[owner][at][-1].colour


def attacked(t, seat, card, owner, at):
    return (
        isinstance(t.event, Attack)
        and t.move.split()[:3]
        == [
            "attack",
            card.code,
            f"{owner}.{at + 1}",
        ]
        and seat == t.seat
    )


def hit(t, seat, owner, at, left=None):
    """Whether the event is this damage, and leaves the tower so high."""
    is_it = isinstance(t.event, Hit) and t.event[:3] == (seat, owner, at)
    return is_it and left in (None, t.after.board.height(owner, at))


def paid(t, seat, at, left, why=None):
    was = t.before.board.height(seat, at)
    cause = "using green" if "green" in t.move else "the empty pile"
    return hit(t, seat, seat, at, left) and was - left == 1 and why in (None, cause)


def toppled(t, owner, at, points, seat):
    return (
        hit(t, seat, owner, at, 0) and t.after.board.points[seat] - t.before.board.points[seat] == points > 0
    )


def damaged(t, owner, at, lost, left):
    attack = t.before.board.attack
    seat = attack.seat if attack else t.seat
    return hit(t, seat, owner, at, left) and t.before.board.height(owner, at) - left == lost


def bared(t):
    """The new colour of a tower that was hit and needs no change."""
    place = t.event[1:3]
    is_settled = not t.after.board.owed(*place) and t.after.board.height(*place)
    return top(t.after, *place) if is_settled and top(t.after, *place) != top(t.before, *place) else None


def discarded(t, seat):
    return set(t.before.hands[seat]) - set(t.after.hands[seat])


def remodelled(t, seat, at, new):
    return isinstance(t.event, Remodelled) and seat == t.seat and top(t.after, seat, at) == new


def changed(t, seat, owner, at, shade):
    is_it = isinstance(t.event, Changed) and t.before.board.task[:3] == (seat, owner, at)
    return is_it and t.move == f"change {shade}"


def still_in(state):
    return [seat for seat, towers in enumerate(state.board.towers) if state.board.is_in(seat)]


def everyone_pays(t):
    payers = sorted(task.seat for task in t.after.board.tasks if isinstance(task, Crumble))
    return not t.after.pile and payers == still_in(t.after)


NEWS = {
    JOKES: lambda t: isinstance(t.event, Blocked) or not t.event.left,
    r"<who> \w+ <card> at <who>’s tower <tower>\.": attacked,
    rf"<who> \w+ <card> at <who>’s {SHADE} tower <tower>, for <n> damage\.": (
        lambda t, seat, card, owner, shade, at, damage: (
            attacked(t, seat, card, owner, at) and (shade, damage) == (top(t.before, owner, at), DAMAGE[card])
        )
    ),
    r"With the Excuse, it can't be blocked\.": lambda t: "excuse" in t.move,
    r"<who> blocked an attack on their tower <tower> with <cards>\.": lambda t, seat, at, cards: (
        t.before.board.attack[2:4] == (seat, at)
        and {card.code for card in cards} == set(t.move.split()[1].split("+"))
    ),
    rf"<who> paid 1 pip from their tower <tower>(?:: now {SHADE})?\.": lambda t, seat, at, shade: (
        t.event.left and paid(t, seat, at, t.event.left) and bared(t) == shade
    ),
    r"<who> paid 1 pip from their tower <tower>, which fell\.": lambda t, seat, at: paid(t, seat, at, 0),
    r"<who> paid 1 pip for (using green|the empty pile): their tower <tower> has <n> left\.": (
        lambda t, seat, why, at, left: left and paid(t, seat, at, left, why)
    ),
    r"<who> paid 1 pip for (using green|the empty pile): their tower <tower> fell\. "
    r"Nobody scores for that\.": (lambda t, seat, why, at: paid(t, seat, at, 0, why) and not t.event.points),
    r"<who> toppled <who>’s tower <tower>: <n>\.": lambda t, seat, owner, at, points: toppled(
        t, owner, at, points, seat
    ),
    rf"<who> hit <who>’s tower <tower> for <n>(?:: now {SHADE})?\.": lambda t, seat, owner, at, lost, shade: (
        seat == t.event.seat and damaged(t, owner, at, lost, t.event.left) and bared(t) == shade
    ),
    rf"<who> made <who>’s tower <tower> {SHADE}\.": changed,
    rf"<who> made their tower <tower> {SHADE}\.": lambda t, seat, at, shade: changed(
        t, seat, seat, at, shade
    ),
    r"<who> blocked <who>’s <card> with <cards>\.": lambda t, seat, attacker, card, cards: (
        t.before.board.attack[:3] == (attacker, card, seat)
        and {each.code for each in cards} == set(t.move.split()[1].split("+"))
    ),
    r"<who>’s tower <tower> lost <n> pips? and fell, their (\d)\w\w to go: <n> to <who>\.": (
        lambda t, owner, at, lost, nth, points, seat: (
            toppled(t, owner, at, points, seat)
            and damaged(t, owner, at, lost, 0)
            and int(nth) == 1 + [t.before.board.height(owner, each) for each in range(5)].count(0)
        )
    ),
    r"<who>’s tower <tower> lost <n> pips? and has <n> left\.": damaged,
    rf"It is now {SHADE}\.": lambda t, shade: (
        not t.after.board.owed(*t.event[1:3])
        and top(t.after, *t.event[1:3]) == shade != top(t.before, *t.event[1:3])
    ),
    rf"<who> made change: <who>’s tower <tower> is {SHADE}\.": changed,
    rf"<who> made change: their own tower <tower> is {SHADE}\.": lambda t, seat, at, shade: changed(
        t, seat, seat, at, shade
    ),
    r"<who> drew <n> cards?\.": lambda t, seat, cards: (
        len(t.after.hands[seat]) - len(t.before.hands[seat]) == cards > 0
    ),
    r"<who> emptied the pile: everyone still in pays 1 pip\.": lambda t, seat: (
        seat == t.seat and everyone_pays(t)
    ),
    r"The pile is empty, and the rent is due: 1 pip from everyone still in\.": everyone_pays,
    r"The discards were shuffled into a new pile of <n>\.": lambda t, cards: (
        cards == list(t.after.board.back_of.values()).count(t.before.board.reshuffles + 1)
    ),
    rf"<who> remodelled tower <tower> to {SHADE}\.": remodelled,
    rf"<who> discarded <cards> and remodelled tower <tower> from {SHADE} to {SHADE}\.": (
        lambda t, seat, cards, at, old, new: (
            remodelled(t, seat, at, new) and (cards, old) == (discarded(t, seat), top(t.before, seat, at))
        )
    ),
    r"<who> discarded three cards\.": lambda t, seat: len(discarded(t, seat)) == 3,
    r"<who> discarded <cards> to remodel, then left everything as it was\.": lambda t, seat, cards: (
        cards == discarded(t, seat) and t.before.board.towers == t.after.board.towers
    ),
    r"<who> is out(?:, and will be moving in with a nephew)?\.": lambda t, seat: (
        isinstance(t.event, Out)
        and seat == t.event.seat
        and seat in {*still_in(t.before)} - {*still_in(t.after)}
    ),
    r"Their last tower goes for scrap\.": lambda t: t.before.board.towers[t.event.seat].count(()) == 3,
    r"They discard <cards>\.": lambda t, cards: cards == set(t.event.hand) <= discarded(t, t.event.seat),
    r"<who> is the last wizard standing: <n> for the pips left\.": lambda t, seat, bonus: (
        still_in(t.after) == [seat] and t.after.board.scores[seat] - t.after.board.points[seat] == bonus
    ),
    r"The dust settles on no towers at all\.": lambda t: not still_in(t.after),
}


def ends(f, letter, unblocked=False):
    """The board after every way in which the turn can really go on, whoever has the choice."""

    def follow(state):
        board, task = state.board, state.board.task
        # The payments of several rivals have too many orders to try.
        if not task or (isinstance(task, Crumble) and task.seat != f.seat and board.setup.players > 2):
            return [board]
        moves = f.game.legal_moves(f.game.view(state, board.awaited))
        moves = ["take"] if unblocked and "take" in moves else moves
        return [end for move in moves for end in follow(f.game.apply(state, board.awaited, move)[0])]

    return follow(f.after(letter))


def at_first(f, seat):
    """A seat's towers. One that waits for change counts as it was before its hit."""
    board = f.state.board
    towers = list(board.towers[seat])
    if isinstance(board.task, Change) and board.task.owner == seat:
        towers[board.task.tower] = board.recent[-1].before
    return towers


def has(towers, shade):
    return any(tower and tower[-1].colour == shade for tower in towers)


def pips_in(towers, shade):
    return sum(size for tower in towers for size, colour in tower if colour == shade)


def colour_changes(how_often, letter, had):
    """A test that a seat's last tower of a colour goes, or that it gets a first."""

    def test(f, unless, seat, shade, power):
        now = (has(end.towers[seat], shade) != had for end in ends(f, letter, unless))
        return has(at_first(f, seat), shade) == had and how_often(now) and power.endswith(GIVES[shade])

    return test


def own(test):
    return lambda f, *said: test(f, False, f.seat, *said)


def pips_left(how_often):
    def test(f, unless, seat, left, shade, power):
        now = (pips_in(end.towers[seat], shade) == left for end in ends(f, "Y", unless))
        return pips_in(at_first(f, seat), shade) > left and how_often(now) and power.endswith(GIVES[shade])

    return test


def hidden_goes(how_often):
    return lambda f, unless, seat, shade, power: (
        not has(at_first(f, seat), shade) and pips_left(how_often)(f, unless, seat, 0, shade, power)
    )


def gaps(f, seat, unblocked):
    """By how many pips a seat can be better off after Y than after X."""
    low, high = ({end.pips(seat) for end in ends(f, letter, unblocked)} for letter in "XY")
    return {y - x for x in low for y in high}


def spent(f, letter):
    events = f.events(letter)
    lost = {
        card for event in events if isinstance(event, Out) and event.seat == f.seat for card in event.hand
    }
    return set(f.state.hands[f.seat]) - set(f.after(letter).hands[f.seat]) - lost


def could_be_blocked(f):
    """With the cards that the player can't see dealt in some way."""
    rng, state = Random(0), f.after("X")
    attack = state.board.attack
    hands = (disguise(f.state, f.seat, rng).hands[attack.owner] for _ in range(500))
    return any(blocks(hand, attack.card, attack.colour, state.board.tens) for hand in hands)


def scores(f, letter, unless, seat, points):
    return {end.points[seat] - f.state.board.points[seat] for end in ends(f, letter, unless)} == {points}


X, Y = "X(, unless blocked,)?", "Y(, unless blocked,)?"
REASONS = {
    rf"X (?:let them take|cost you) your last {SHADE} tower{POWER}": own(colour_changes(all, "X", True)),
    rf"X risked your last {SHADE} tower{POWER}": own(colour_changes(any, "X", True)),
    rf"Y gives you a {SHADE} tower{POWER}": own(colour_changes(all, "Y", False)),
    rf"Y could give you a {SHADE} tower{POWER}": own(colour_changes(any, "Y", False)),
    rf"{Y} would have taken <who>’s last {SHADE} tower{POWER}": colour_changes(all, "Y", True),
    rf"{Y} could have taken <who>’s last {SHADE} tower{POWER}": colour_changes(any, "Y", True),
    rf"{X} gives <who> a {SHADE} tower{POWER}": colour_changes(all, "X", False),
    rf"{X} could give <who> a {SHADE} tower{POWER}": colour_changes(any, "X", False),
    rf"{Y} would have left <who> only <n> pips? of {SHADE}{POWER}": pips_left(all),
    rf"{Y} could have left <who> only <n> pips? of {SHADE}{POWER}": pips_left(any),
    rf"{Y} would have taken <who>’s last hidden {SHADE}{POWER}": hidden_goes(all),
    rf"{Y} could have taken <who>’s last hidden {SHADE}{POWER}": hidden_goes(any),
    rf"{Y} would have toppled <who>’s tower <tower> for <n> points?\.": lambda f, unless, owner, at, points: (
        scores(f, "Y", unless, f.seat, points)
        and not any(end.height(owner, at) for end in ends(f, "Y", unless))
    ),
    rf"{Y} would have put <who> out\.": lambda f, unless, seat: (
        not any(end.is_in(seat) for end in ends(f, "Y", unless))
    ),
    rf"{Y} would have hit <who>’s tower <tower>, for <n> more pips? than X\.": lambda f, unless, who, at, n: (
        gaps(f, 1 - f.seat, True) == {-n}
        and f.events("Y")[0][2:4] == (who, at)
        and (unless or len({end.pips(1 - f.seat) for end in ends(f, "Y")}) == 1)
        and n <= DAMAGE[f.events("Y")[0].card]
    ),
    r"X let your tower <tower> fall, which gave <who> <n> points?\.": lambda f, at, seat, points: (
        pips(f.state.board.towers[f.seat][at]) > 0
        and f.events("X")[0][:3] == (seat, f.seat, at)
        and scores(f, "X", False, seat, points)
    ),
    r"X put you out of the game\.": lambda f: (
        not any(end.is_in(f.seat) for end in ends(f, "X")) and any(end.is_in(f.seat) for end in ends(f, "Y"))
    ),
    r"X lowers your tower <tower>, and Y saves <n> pips?\.": lambda f, at, saved: (
        gaps(f, f.seat, False) == {saved}
        and all(end.height(f.seat, at) < pips(at_first(f, f.seat)[at]) for end in ends(f, "X"))
    ),
    r"<who> could block X, and Y draws <n> cards?\.": lambda f, owner, cards: (
        f.events("X")[0].owner == owner and f.events("Y")[0].cards == cards and could_be_blocked(f)
    ),
    r"X left you <n> cards? to block with\.": lambda f, cards: len(f.after("X").hands[f.seat]) == cards,
    r"X spent the Excuse, which can stop any attack or make one sure\.": lambda f: (
        EXCUSE in spent(f, "X") - spent(f, "Y")
    ),
    r"X spent <cards>: <n> more cards? than Y\.": lambda f, cards, more: (
        cards == spent(f, "X") and len(spent(f, "X")) - len(spent(f, "Y")) == more
    ),
}


def test_every_line_of_news_is_true_alone():
    last_two = arranged(["green1", "orange1"], ["1S", ""])
    no_towers = list(accumulate(["attack 1S 1.1 green 1"], play, initial=last_two))
    assert set(read_news(NEWS, [*games("ziggurat", [0]), no_towers])) == set(NEWS)


def test_every_reason_is_true_however_the_turn_goes_on():
    assert set(read_reasons(REASONS, games("ziggurat", [0]), share=0.6)) == set(REASONS)


@pytest.mark.parametrize(
    ("towers", "hands", "pile", "worse", "better"),
    [
        # The hand that goes with a last tower wasn't spent.
        (["green1", "orange6"], ["7SK 8MS 9MS 0", ""], 20, "attack 7SK 1.1 green 1", "remodel 7SK+8MS+9MS"),
        # A draw that empties the pile costs each player a pip, and may stop short.
        (["green6", "orange2 black6"], ["7SK", "7ML"], 2, "attack 7SK 1.1 green 1", "draw"),
        (["blue6", "orange6 black6"], ["7SK", "7ML"], 2, "draw", "attack 7SK 1.1"),
        # No one unseen card blocks a 9: they are the first few of the deck.
        (["blue6", "orange6 black6"], ["0 1S 9MS", "7ML"], 9, "attack 9MS 1.1", "draw"),
    ],
)
def test_reasons_are_true_in_rare_positions(towers, hands, pile, worse, better):
    position = arranged(towers, hands, pile)
    assert [
        form
        for pair in permutations([worse, better])
        for form in read_reasons_at(REASONS, position, 0, 0, *pair)
    ]


def test_an_attack_and_its_end_are_one_line():
    position = arranged(["red6 red6 red6 red6 green4", "orange2 black6"], ["7SK 2MK", "NK"])
    position = play(position, "attack 7SK 1.1 green 5", "take", "draw")
    assert table_screen(table_at(position, NAMES), NOW).parts[0].words.splitlines()[1:3] == [
        "🔺 **Ann** paid 1 pip from their tower 5.",
        "🔺 **Ann**’s 7 ☀️🪢 **toppled** 🟦 **Bo**’s tower 1: **+4**.",
    ]


@pytest.mark.parametrize(("tower", "said"), [("blue6", "X risked"), ("blue2", "X let them take")])
def test_a_tower_that_the_attacker_may_leave_blue_is_only_at_risk(tower, said):
    position = arranged(["blue6", f"{tower} black6"], ["7VY", "7ML"]).play(0, "attack 7VY 1.1")
    reasons = PRESENTER.reasons(scene_on(position, 1, Look(NAMES[:2])), "take", "defend 7ML")
    assert [words for _, words in reasons if "blue" in words] == [
        f"{said} your last blue tower, which attacks with 6 to 9."
    ]
