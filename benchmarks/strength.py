"""How often one level beats normal, on paired deals played from every seat."""

import argparse
import json
import statistics
import time
from math import sqrt
from random import Random

from rules.computer import Level
from rules.dealer import Dealer
from rules.game import Setup
from rules.position import Position
from rules.registry import GAMES, ruleset


def play(name: str, setup: Setup, seed: str, seat: int, level: str, times: list[float]) -> Position:
    rules, rng = ruleset(name), Random(f"computer:{seed}:{seat}")
    position = Position.opening(rules, setup, Dealer(seed))
    while position.waiting:
        mover = position.waiting[0]
        began = time.process_time()
        move = position.suggest(mover, level if mover == seat else "normal", rng.getrandbits(32))
        if mover == seat:
            times.append(time.process_time() - began)
        position = position.play(mover, move)
    return position


def wilson(share: float, games: int) -> tuple[float, float]:
    z = 1.96
    middle = (share + z * z / (2 * games)) / (1 + z * z / games)
    half = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games)) / (1 + z * z / games)
    return middle - half, middle + half


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--level", choices=[level.value for level in Level], default="hard")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seeds", default="final", help="names the deals; tune on any other")
    parser.add_argument("--options", type=json.loads, default={}, help="as in a record")
    args = parser.parse_args()
    game = GAMES[args.game]
    setup = game.setup(args.players, args.options)
    partners = len(game.teams(setup)[0])

    times: list[float] = []
    wins, scores = [], []
    for deal in range(-(-args.games // args.players)):
        for seat in range(args.players):
            end = play(args.game, setup, f"{args.seeds}:{deal}", seat, args.level, times)
            winners = end.outcome.winners if end.outcome else ()
            wins.append(partners / len(winners) if seat in winners else 0)  # a shared win is split
            scores.append(end.scores[seat])
    share = statistics.mean(wins)
    low, high = wilson(share, len(wins))
    print(
        f"{args.game}, {args.players} players, {args.level}: won {share:.1%} of {len(wins)} "
        f"(95% interval {low:.1%} to {high:.1%}), median score {statistics.median(scores)}; "
        f"CPU time a move: mean {statistics.mean(times):.3f} s, longest {max(times):.2f} s"
    )


if __name__ == "__main__":
    main()
