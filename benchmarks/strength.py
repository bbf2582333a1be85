"""How often one level beats another, on paired deals played from every seat."""

import argparse
import importlib
import io
import json
import re
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import sqrt
from pathlib import Path
from random import Random
from types import ModuleType

import rules
from rules.computer import Level, lead_of
from rules.registry import GAMES


@contextmanager
def rules_of(commit: str | None) -> Iterator[ModuleType]:
    """The `rules` package of an earlier commit, renamed so that it can play today's."""
    if commit is None:
        yield rules
        return
    archive = subprocess.run(["git", "archive", commit, "rules"], capture_output=True, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for each in files:
            if source := files.extractfile(each):
                path = Path(folder, f"earlier_{each.name}")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(re.sub(rb"(?m)^from rules", b"from earlier_rules", source.read()))
        sys.path.append(folder)
        yield importlib.import_module("earlier_rules")


def play(
    args: argparse.Namespace, rival_rules: ModuleType, seed: str, team: Sequence[int], times: list[float]
) -> rules.Position:
    """Each side follows the game in its own rules."""
    own, theirs = (
        each.Record(args.game, args.players, seed, options=args.options).replay()
        for each in (rules, rival_rules)
    )
    rng = Random(f"computer:{seed}")
    while own.waiting:
        mover, luck = own.waiting[0], rng.getrandbits(32)
        if mover in team:
            began = time.process_time()
            move = own.suggest(mover, args.level, luck)
            times.append(time.process_time() - began)
        else:
            move = theirs.suggest(mover, args.against, luck)
        own, theirs = own.play(mover, move), theirs.play(mover, move)
    return own


def wilson(share: float, games: int) -> str:
    """The 95% interval."""
    z = 1.96
    middle = (share + z * z / (2 * games)) / (1 + z * z / games)
    half = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games)) / (1 + z * z / games)
    return f"{middle - half:z.1%} to {middle + half:.1%}"


def main() -> None:
    levels = [level.value for level in Level]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--level", choices=levels, default="hard")
    parser.add_argument("--against", choices=levels, default="normal")
    parser.add_argument("--commit", help="whose computers the rivals are; by default today's")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seeds", default="final", help="names the deals; tune on any other")
    parser.add_argument("--options", type=json.loads, default={}, help="as in a record")
    args = parser.parse_args()
    game = GAMES[args.game]
    teams = game.teams(game.setup(args.players, args.options))

    times: list[float] = []
    wins, scores, leads = [], [], []
    with rules_of(args.commit) as rival_rules:
        for deal in range(-(-args.games // len(teams))):
            for side, team in enumerate(teams):
                end = play(args, rival_rules, f"{args.seeds}:{deal}", team, times)
                winners = end.outcome.winners if end.outcome else ()
                wins.append(len(team) / len(winners) if team[0] in winners else 0)  # a shared win is split
                scores.append(end.scores[team[0]])
                leads.append(lead_of([end.scores[each[0]] for each in teams], side))
    share = statistics.mean(wins)
    print(
        f"{args.game}, {args.players} players, {json.dumps(args.options)}, {args.level} against "
        f"{args.against} of {args.commit or 'today'}: won {share:.1%} of {len(wins)} "
        f"({wilson(share, len(wins))}), median score {statistics.median(scores)}, "
        f"mean lead {statistics.mean(leads):.1f} (spread {statistics.pstdev(leads):.0f}); "
        f"CPU time a move: mean {statistics.mean(times):.3f} s, longest {max(times):.2f} s"
    )


if __name__ == "__main__":
    main()
