"""Random playouts through the rules interface, listing the legal moves at each step."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from random import Random

from rules.dealer import Dealer
from rules.game import AnyGame
from rules.registry import GAMES


def playout(game: AnyGame, players: int, rng: Random) -> int:
    state, moves = game.start(game.setup(players, {}), Dealer.imagined(rng)), 0
    while waiting := game.waiting(state):
        seat = waiting[0]
        state, _ = game.apply(state, seat, rng.choice(game.legal_moves(game.view(state, seat))))
        moves += 1
    return moves


def dominoes() -> Callable[[Random], int] | None:
    try:
        import pyspiel
        from open_spiel.python.games import block_dominoes  # noqa: F401  (registers the game)
    except ImportError:
        return None
    game = pyspiel.load_game("python_block_dominoes")

    def run(rng: Random) -> int:
        # As in our games, the deal takes time but only the players' moves are counted.
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            chance = state.is_chance_node()
            state.apply_action(
                rng.choice(state.chance_outcomes())[0] if chance else rng.choice(state.legal_actions())
            )
            moves += not chance
        return moves

    return run


def rate(run: Callable[[Random], int], seconds: float) -> float:
    rng, moves, began = Random(1), 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        moves += run(rng)
    return moves / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3)
    seconds = parser.parse_args().seconds
    rival = dominoes()
    par = rate(rival, seconds) if rival else None
    print(
        f"python_block_dominoes: {par:,.0f} moves/s"
        if par
        else "OpenSpiel is missing: pip install '.[bench]'"
    )
    for game in GAMES.values():
        for players in (2, game.players[-1]):
            speed = rate(partial(playout, game, players), seconds)
            print(
                f"{game.name}, {players} players: {speed:,.0f} moves/s"
                + (f", {speed / par:.1f}×" if par else "")
            )


if __name__ == "__main__":
    main()
