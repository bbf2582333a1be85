"""Thricewise's news and reasons, against what the rules do."""

from rules.cards import CARDS
from rules.thricewise.scoring import kinds
from tests.bot.games.grid_reading import best, grid_reasons, placed
from tests.bot.games.reading import found, games, read_news, read_reasons
from tests.cases import random_game

SHOWN = r"<who> \(<card>\)"


def gained(t, seat):
    return t.after.board.scores[seat] - t.before.board.scores[seat]


def put(t, seat, card, cell):
    return seat == t.seat and cell not in t.before.board.grid and t.after.board.grid[cell] is card


def made(t, seat, card, cell, points, said):
    named = set(said.replace(" and ", ", ").split(", "))
    real = {"flush" if len(trio.kind) == 1 else trio.kind for trio in t.event.trios}
    return put(t, seat, card, cell) and gained(t, seat) == points and named == real


def itemised(t, seat, card, cell, points, said):
    trios, grid = found(r"(?:<suit> flush|(set|straight)) <cell>–<cell> <n>", said), t.after.board.grid
    for suit, kind, first, last, worth in trios:
        line = (first, (first + last) // 2, last)
        assert cell in line and (suit or kind, worth) in kinds(*map(grid.get, line))
    total = sum(trio[-1] for trio in trios)
    return put(t, seat, card, cell) and gained(t, seat) == points == total and len(trios) == said.count("–")


def picks(t):
    return {
        seat: CARDS[t.move.split()[1]] if seat == t.seat else pick for seat, pick in enumerate(t.before.picks)
    }


def tied(t, *ties, last):
    """Each tie is everyone who picked one rank."""
    ranks = {seat: card.rank for seat, card in picks(t).items()}
    whole = all(
        len(tie) > 1 and tie == [seat for seat in ranks if ranks[seat] == ranks[tie[0]]] for tie in ties
    )
    return whole and last == (not any(t.after.hands))


def tied_with_cards(t, said, last):
    shown = dict(found(SHOWN, said))
    return shown.items() <= picks(t).items() and tied(t, list(shown), last=last)


def in_order(t, said):
    shown = found(rf"{SHOWN}(?: with <n> deferred)?", said)
    return [seat for seat, *_ in shown] == list(t.after.board.order) and all(
        card is picks(t)[seat] and (deferred or 0) == len(t.before.board.face_up[seat])
        for seat, card, deferred in shown
    )


DEFERRED, SET_ASIDE = r", so those cards are deferred\.", r", so those cards are set aside\."
NEWS = {
    r"<who> placed <card> at <cell>(?:, no trio)?\.": lambda t, *play: put(t, *play) and not t.event.trios,
    r"<who> placed <card> at <cell>: <n>, ([a-z, ]+)\.": made,
    r"<who> placed <card> at <cell>: <n> \((.+)\)\.": itemised,
    r"Turn <n>'s picks are shown\.": lambda t, turn: turn == t.before.board.turn,
    r"Placing in rank order: (.+)\.": in_order,
    r"Only one places: (.+)\.": lambda t, said: in_order(t, said) and len(t.after.board.order) == 1,
    rf"<people> tied on rank{DEFERRED}": lambda t, tie: tied(t, tie, last=False),
    rf"<people> tied on rank, as did <people>{DEFERRED}": lambda t, *ties: tied(t, *ties, last=False),
    rf"<people> tied on the last turn{SET_ASIDE}": lambda t, tie: tied(t, tie, last=True),
    rf"<people> tied on the last turn, as did <people>{SET_ASIDE}": lambda t, *ties: tied(
        t, *ties, last=True
    ),
    rf"(\w+ \(.+\)) tied on rank{DEFERRED}": lambda t, said: tied_with_cards(t, said, last=False),
    rf"(\w+ \(.+\)) tied on the last turn{SET_ASIDE}": lambda t, said: tied_with_cards(t, said, last=True),
}


def hidden(state, seat):
    return [*state.pile, *(card for other, hand in enumerate(state.hands) if other != seat for card in hand)]


def had_a_play(f, card, points, cell, other, most):
    chosen = (f.y, f.x) == (f"pick {card.code}", f"pick {other.code}")
    return chosen and placed(f.state, card, cell) == points > best(f.state, [other]) == (most or 0)


def left_to(f, rival, card, points, cell, otherwise):
    cards = f.state.board.face_up[rival]
    to_come = rival in f.after("X").board.order or any(f.after("X").hands)
    worth = placed(f.after("X"), card, cell), best(f.after("Y"), cards)
    return rival != f.seat and card in cards and to_come and worth == (points, otherwise or 0)


REASONS = {
    **grid_reasons(hidden, lambda state, seat: state.hands[seat] + state.board.face_up[seat]),
    r"Y scores <n>, and X <n>\.": lambda f, *said: (
        list(said) == [f.after(each).board.scores[f.seat] - f.state.board.scores[f.seat] for each in "YX"]
    ),
    r"Y makes a (?:(set|straight)|<suit> flush) from <cell> to <cell>\.": lambda f, kind, suit, first, last: (
        any(
            (trio.kind, trio.cells[0], trio.cells[2]) == (kind or suit, first, last)
            for trio in f.events("Y")[0].trios
        )
    ),
    r"<card> had a play worth <n> at <cell>, and <card> (?:at most <n>|none that scored)\.": had_a_play,
    r"After X, <who>’s <card> could score <n> at <cell>; after Y, (?:at most <n>|nothing)\.": left_to,
}


def test_every_line_of_news_is_true_alone():
    two_last_ties = random_game(("thricewise", 5, {}), 4)
    assert set(read_news(NEWS, [*games("thricewise", range(4)), two_last_ties])) == set(NEWS)


def test_every_reason_is_true():
    assert set(read_reasons(REASONS, games("thricewise", [1]), share=0.8)) == set(REASONS)
