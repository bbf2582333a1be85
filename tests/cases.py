"""What the contract tests run on: every registered game, at every player count, with every option."""

import json
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from random import Random

from cachetools import cached

from rules import Position, Record, RulesError
from rules.dealer import Dealer
from rules.game import replaced
from rules.registry import GAMES, ruleset
from tests.oracles import oracle

RECORDS = Path(__file__).parent / "records"
SEED = 3  # of `game_of`


def worked_games(name):
    return [json.loads(line) for line in (RECORDS / f"{name}.jsonl").read_text().splitlines()]


def allowed(game, players, options):
    try:
        game.setup(players, options)
    except RulesError:
        return False
    return True


def shortened(name, players, options):
    """The same game in fewer moves, where it has an option for that."""
    rounds = 2 if options.get("at_once") else 1
    for option, value in (("rounds", rounds), ("hands", rounds), ("knockout", 4)):
        if option not in options and allowed(GAMES[name], players, {**options, option: value}):
            return {**options, option: value}
    return options


def _changed(option):
    return not option.default if option.span is None else option.span[0]


def setups(game):
    """Each player count as it comes; then each option changed, with any other that it needs."""
    cases = [(players, {}) for players in game.players]
    for turn, option in enumerate(game.options):
        others = [other for other in game.options if other is not option]
        mixes = [(option, *extra) for size in (0, 1) for extra in combinations(others, size)]
        fits = [
            (players, options)
            for options in ({each.name: _changed(each) for each in mix} for mix in mixes)
            for players in game.players
            if allowed(game, players, options)
        ]
        fits = [fit for fit in fits if fit[1] == fits[0][1]]
        cases.append(fits[turn % len(fits)])
    return cases


CASES = [(name, players, options) for name, game in GAMES.items() for players, options in setups(game)]


def case_id(case):
    name, players, options = case
    return "-".join([name, str(players), *options])


def random_game(case, seed):
    """Every position of a game of random moves, some of them by seats that aren't awaited."""
    name, players, options = case
    rules, rng = ruleset(name), Random(seed)
    positions = [Position.opening(rules, rules.game.setup(players, options), Dealer(str(seed)))]
    while (position := positions[-1]).waiting:
        seat = rng.randrange(players)
        if rng.random() > 0.2 or not position.legal_moves(seat):
            seat = rng.choice(position.waiting)
        # Kind first: the many remodellings of a hand would otherwise crowd out its few attacks.
        moves = position.legal_moves(seat)
        verb = rng.choice(sorted({move.split()[0] for move in moves}))
        positions.append(position.play(seat, rng.choice([m for m in moves if m.split()[0] == verb])))
        assert len(positions) < 5000, "the game does not end"
    return positions


@cached({}, key=repr)
def game_of(case):
    """One random game of each case, which the contract tests share. Positions never change."""
    return tuple(random_game(case, SEED))


def record_of(case, seed, position):
    name, players, options = case
    return Record(
        name,
        players,
        str(seed),
        tuple(f"{p.seat} {p.move}" for p in position.history),
        options,
        position.game.revision,
    )


def with_state(position, state, board=0):
    """The same position, with other cards on one board."""
    changed = position.boards[board]._replace(state=state)
    return replace(position, boards=replaced(position.boards, board, changed))


def disguised(name, position, viewer, rng):
    """With all that is hidden from the viewer dealt anew, on every board."""
    for number, board in enumerate(position.boards):
        position = with_state(position, oracle(name).disguise(board.state, viewer, rng), number)
    return position


def spread(positions, count):
    """Some positions from the first to the last."""
    return [positions[at * (len(positions) - 1) // (count - 1)] for at in range(count)]


def stacked(name, players, moves=(), options=None, **shuffles):
    """The position after `moves`, with cards stacked by label; write round_1 for "round:1"."""
    data = {"format": 1, "game": name, "players": players, "seed": "test", "moves": list(moves)}
    data["options"] = options or {}
    data["shuffles"] = {label.replace("_", ":"): codes.split() for label, codes in shuffles.items()}
    return Record.from_json(data).replay()
