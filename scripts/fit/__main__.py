"""Fits a game's weights and writes them into its computer's weights.py."""

import argparse
import importlib
from pathlib import Path

from rules.computer import Weights
from rules.registry import GAMES
from scripts.fit.training import train


def source(game: str, weights: Weights) -> str:
    lines = [
        f'"""Written by `python -m scripts.fit {game}`. Measurements overlap: one weight means little."""',
        "",
        "WEIGHTS = {",
    ]
    for table, named in weights.items():
        lines += [
            f'    "{table}": {{',
            *(f'        "{name}": {each},' for name, each in named.items()),
            "    },",
        ]
    return "\n".join([*lines, "}", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    course = importlib.import_module(f"scripts.fit.{args.game}").COURSE
    for done, weights in enumerate(train(course, args.workers), 1):
        Path(f"rules/{args.game}/computer/weights.py").write_text(source(args.game, weights), "utf-8")
        print(f"round {done} of {course.rounds}", flush=True)


if __name__ == "__main__":
    main()
