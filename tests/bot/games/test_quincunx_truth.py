"""Quincunx's news and reasons, against what the rules do."""

import re
from random import Random

from rules.cells import SIDES
from rules.quincunx.board import Placed, RoundEnded, Settled
from rules.quincunx.game import placed_by
from tests.bot.games.grid_reading import grid_reasons
from tests.bot.games.reading import found, games, read_news, read_reasons
from tests.cases import stacked

RUNS = "straight|three of a kind|flush box|flush"


def cost(card):
    return {"Ace": 15, "Pawn": 10, "Crown": 10, "Excuse": 0}.get(card.rank_name, card.value)


def drawn(before, after):
    """A play that ends a round leaves no pile to count, so its draws are read from the hands shown."""
    if after.board.ended is before.board.ended:
        return len(before.pile) - len(after.pile)
    return len(set(sum(after.board.ended.hands, ())) - set(sum(before.hands, ())))


def put(t, seat, card, cell):
    grid = t.after.board.grid if t.after.board.ended is t.before.board.ended else t.after.board.ended.grid
    return (
        isinstance(t.event, Placed)
        and seat == t.seat
        and cell not in t.before.board.grid
        and grid[cell] is card
    )


def gained(t, seat):
    """Apart from any cards paid for at a round's end."""
    ended = t.after.board.ended
    paid = 0 if ended is t.before.board.ended else sum(map(cost, ended.hands[seat]))
    return t.after.board.scores[seat] - t.before.board.scores[seat] + paid


def in_brief(t, seat, card, cell, points, kinds, draws):
    real = {part.kind for part in t.event.parts} - {"sum", "ace sum", "draw"}
    counts = (gained(t, seat), drawn(t.before, t.after)) == (points, draws or 0)
    return put(t, seat, card, cell) and counts and set(kinds.split(", ")[1:]) == real


def adds_up(grid, placed, points, said):
    """Each item is about the play's real neighbours and lines, and together they make its points."""
    neighbours = [grid[placed.cell + step] for step in SIDES if placed.cell + step in grid]
    for same, rank in re.findall(r"beside the (same-suit )?(Ace|Crown|Pawn|\d)", said):
        alike = [each for each in neighbours if each.rank_name == rank]
        assert any(not same or set(each.suits) & set(placed.card.suits) for each in alike)
    runs = [
        [part.kind, placed.cell + min(part.steps), placed.cell + max(part.steps), part.points]
        for part in placed.parts
        if part.kind in RUNS.split("|")
    ]
    assert found(rf"({RUNS}) <cell>–<cell> <n>", said) == runs
    assert found("<suit> power play", said) in ([], [[placed.card.suits]])
    assert sum(draws for [draws] in found("draw <n>", said)) == placed.drew
    return sum(each for [each] in found(r"(?=[+−])<n>", said)) == points == placed.points


def in_full(t, seat, card, cell, points, said):
    return (
        put(t, seat, card, cell)
        and gained(t, seat) == points
        and adds_up(t.before.board.grid, t.event, points, said)
    )


def last_play(t):
    """With what it was really worth."""
    return t.before.board.revealed()


def announced(t):
    return t.before.board.claim.announced


def was_worth(t, card, cell, points, said):
    play = last_play(t)
    return (card, cell) == (play.card, play.cell) and adds_up(t.before.board.grid, play, points, said or "")


def keeps(t, seat, points):
    return isinstance(t.event, Settled) and seat == last_play(t).seat and gained(t, seat) == points


def loses(t, lost):
    return 0 < lost == min(announced(t), last_play(t).points) - gained(t, last_play(t).seat)


def takes(t, caller, points):
    called = caller == t.seat and t.move.endswith(f" {last_play(t).points}")
    return called and gained(t, caller) == points == max(last_play(t).points - announced(t), 0)


def declined(t, seat, card, verb):
    missed = t.move.startswith(verb) and not t.move.endswith(f" {last_play(t).points}")
    return missed and (seat, card) == (t.seat, last_play(t).card)


def ended(t, number):
    return isinstance(t.event, RoundEnded) and number == t.before.board.round


NEWS = {
    r"<who> placed <card> at <cell>: <n>((?:, (?!draw)[a-z ]+)*)(?:, draw <n>)?\.": in_brief,
    r"<who> placed <card> at <cell>: <n> \((.+)\)\.": in_full,
    r"<who> placed <card> at <cell>, for no points\.": lambda t, *play: (
        put(t, *play) and not gained(t, t.seat)
    ),
    r"<who> placed <card> at <cell>(?: and drew <n>)?\.": lambda t, seat, card, cell, draws: (
        put(t, seat, card, cell) and drawn(t.before, t.after) == (draws or 0)
    ),
    r"<who> announced <n> for <card>\.": lambda t, seat, points, card: (
        (seat, f"announce {points}", card) == (t.seat, t.move, last_play(t).card)
    ),
    r"<who> called muggins on <card>, but missed\.": lambda t, *said: declined(t, *said, "call"),
    r"<who> passed on <card>\.": lambda t, *said: declined(t, *said, "pass"),
    r"Muggins! <who> took the <n> that <who> missed at <cell>\.": lambda t, caller, points, seat, cell: (
        points and takes(t, caller, points) and (seat, cell) == (last_play(t).seat, last_play(t).cell)
    ),
    r"Muggins! <who> named the true total and takes <n>\.": takes,
    r"<who> named the true total, but there was nothing to take\.": lambda t, caller: takes(t, caller, 0),
    r"<cell> was worth <n>, and <who> scores <n>\.": lambda t, cell, worth, seat, points: (
        (cell, worth) == (last_play(t).cell, last_play(t).points) and keeps(t, seat, points)
    ),
    r"<who> announced too much for <cell>, worth <n>, so loses <n> and scores <n>\.": (
        lambda t, seat, cell, worth, lost, points: (
            (cell, worth) == (last_play(t).cell, last_play(t).points)
            and loses(t, lost)
            and keeps(t, seat, points)
        )
    ),
    r"<card> at <cell> was worth <n>(?: \((.+)\))?\.": was_worth,
    r"<who> scores <n>\.": keeps,
    r"<who> scores <n>, after losing <n> for announcing too much\.": lambda t, seat, points, lost: (
        keeps(t, seat, points) and loses(t, lost)
    ),
    r"<who> scores <n>; nobody took the other <n>\.": lambda t, seat, points, rest: (
        keeps(t, seat, points) and points + rest == last_play(t).points and t.event.caller is None
    ),
    r"The spread is full(?:, and any leftover cards are paid for)?\.": lambda t: (
        not t.after.board.empty_cells
    ),
    r"Round <n> is over, and any leftover cards are paid for\.": ended,
    r"The spread is full, so (?:round|board) <n> ends\.": ended,
    r"<who> pays <n> for <cards>\.": lambda t, seat, points, cards: (
        cards == set(t.after.board.ended.hands[seat]) and points == sum(map(cost, cards))
    ),
    r"<who> has no card left to pay for\.": lambda t, seat: not t.after.board.ended.hands[seat],
    r"The hand ran out with <n> cells? still empty\.": lambda t, cells: (
        not t.after.hands[0] and len(t.after.board.open_cells) == cells
    ),
}


def hidden(state, seat):
    return [*state.pile, *(card for other, hand in enumerate(state.hands) if other != seat for card in hand)]


def played(f, letter):
    return f.state.board.placing(f.seat, *placed_by(f.move(letter)))


def worth(f, letter):
    after = f.after(letter).board
    return after.revealed().points if after.claim else f.events(letter)[0].points


def kept(f, card, points):
    return card.code in f.y.split() and card.code not in f.x.split() and cost(card) == points


def is_last_play(f):
    return f.state.board.empty_cells <= f.state.board.setup.players


def misannounced(f, points, who, said):
    claim = f.state.board.claim
    return points == f.state.board.revealed().points and (
        f.x == f"announce {said}" if who == "you" else claim.announced == said
    )


REASONS = {
    **grid_reasons(hidden, lambda state, seat: state.hands[seat]),
    r"Y scores <n>, and X <n>\.": lambda f, *said: (
        not f.after("Y").board.claim and list(said) == [worth(f, each) for each in "YX"]
    ),
    r"Y is worth <n>, and X <n>\.": lambda f, *said: list(said) == [worth(f, each) for each in "YX"],
    r"Y makes (?:a )?(straight|three of a kind|flush) from <cell> to <cell>\.": lambda f, kind, first, last: (
        any(
            part.kind == kind and part.cells(played(f, "Y").cell)[:: len(part.cells(0)) - 1] == [first, last]
            for part in played(f, "Y").parts
        )
    ),
    r"([XY]) gets <n> for lying beside <card>\.": lambda f, letter, points, card: (
        sum(part.points for part in played(f, letter).parts if part.neighbour is card) == points
    ),
    r"<card> at <cell> was worth <n>, and (you|they) announced <n>\.": lambda f, card, cell, *said: (
        f.state.board.grid[cell] is card is f.state.board.plays[-1].card and misannounced(f, *said)
    ),
    r"X kept <card>, which costs <n>, and you had no play left\.": lambda f, *said: (
        kept(f, *said) and is_last_play(f)
    ),
    r"X kept <card>, which costs <n> if it is left in your hand\.": kept,
    r"X drew <n> cards? that you could never play\.": lambda f, cards: (
        drawn(f.state, f.after("X")) == cards and is_last_play(f)
    ),
    r"Y draws <n> cards?, and you were <n> short of finishing\.": lambda f, cards, short: (
        drawn(f.state, f.after("Y")) == cards
        and len(f.state.board.open_cells) - len(f.state.hands[0]) == short
    ),
}


def muggins_game(players, seed):
    """Totals are right or nearly so, which random ones hardly ever are."""
    rng, game = Random(seed), [stacked("quincunx", players, options={"muggins": True, "rounds": 2})]
    while (position := game[-1]).waiting:
        board = position.state.board
        seat = rng.choice([*position.waiting, *(board.claim.callers if board.claim else ())])
        moves = position.legal_moves(seat)
        move = rng.choice([each for each in moves if each.split()[0] in ("place", "pass")] or [None])
        if not move or (board.claim and seat in board.claim.callers and rng.random() < 0.4):
            words = moves[-1].split()[:-1]
            move = " ".join([*words, str(board.revealed().points + rng.choice([-2, 0, 0, 3, 15]))])
        game.append(position.play(seat, move))
    return game


def test_every_line_of_news_is_true_alone():
    played = [*games("quincunx", range(3)), muggins_game(2, 0), muggins_game(3, 0)]
    assert set(read_news(NEWS, played)) == set(NEWS)


def test_every_reason_is_true():
    assert set(read_reasons(REASONS, games("quincunx", [0]), share=0.4)) == set(REASONS)
