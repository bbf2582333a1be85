"""Whether Review can be believed: on the hard computer's own games, and with one blunder planted in each."""

import argparse
import statistics
import time
from collections import Counter
from dataclasses import replace
from random import Random

from benchmarks.strength import wilson
from bot.games.boards import scene_on
from bot.games.registry import presenter_for
from render.widgets import Look
from rules import Position, Record
from rules.computer import Level
from rules.game import Move
from rules.registry import GAMES, ruleset
from rules.review import Choice, Review, Verdict, choices, conclude, first_look, second_look, suspects

# A blunder gives up this much on the spot, as normal counts it, so the search has no say in choosing it:
# points in Thricewise and Quincunx, cards of the secret suit in Centrifuge, a sure toppling in Ziggurat.
_BLUNDER = {"thricewise": 7, "quincunx": 25, "centrifuge": 3, "ziggurat": 12}


def played_on(record: Record, seat: int, level: Level, rng: Random) -> Record:
    """To the end, with this level in one seat and normal in the others."""
    position = record.replay()
    while position.waiting:
        mover = position.waiting[0]
        move = position.suggest(mover, level if mover == seat else Level.NORMAL, rng.getrandbits(32))
        position = position.play(mover, move)
    return replace(record, moves=tuple(f"{each.seat} {each.move}" for each in position.history))


def blunder(game: str, choice: Choice, rng: Random) -> Move | None:
    now = choice.computer.greedy(choice.view)
    far_worse = [move for move in now if now[move] <= now.get(choice.played, 0) - _BLUNDER[game]]
    return rng.choice(far_worse) if far_worse else None


def planted(record: Record, seat: int, rng: Random) -> tuple[Record, int] | None:
    """The game with one move changed for a blunder, and where that is."""
    chances = [(each.number, blunder(record.game, each, rng)) for each in choices(record, seat)]
    if not (chances := [each for each in chances if each[1]]):
        return None
    number, move = rng.choice(chances)
    return played_on(
        replace(record, moves=(*record.moves[:number], f"{seat} {move}")), seat, Level.HARD, rng
    ), number


def review(record: Record, seat: int, times: list[float]) -> Review:
    began = time.process_time()
    first = [first_look(choice) for choice in choices(record, seat)]
    found = conclude(first, [second_look(choice) for choice in suspects(first)])
    times.append(time.process_time() - began)
    return found


def has_reason(record: Record, seat: int, verdict: Verdict) -> bool:
    choice = verdict.choice
    before: Position = replace(record, moves=record.moves[: choice.number]).replay()
    scene = scene_on(before, seat, Look(["Seat"] * record.players))
    return bool(presenter_for(before.game).reason(scene, choice.played, verdict.better, verdict.cost.points))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seeds", default="final", help="names the deals; tune on any other")
    args = parser.parse_args()

    times: list[float] = []
    faulted, found, explained, agreed = [], [], [], []
    missed: Counter[str] = Counter()  # by the move's verb
    for deal in range(args.games):
        seed, seat = f"{args.seeds}:review:{deal}", deal % args.players
        rng, revision = Random(seed), ruleset(args.game).game.revision
        record = played_on(Record(args.game, args.players, seed, revision=revision), seat, Level.HARD, rng)
        own = review(record, seat, times)
        faulted.append(bool(own.mistakes))
        agreed.append(len(own.as_good) / len(own.verdicts))
        if spoilt := planted(record, seat, rng):
            game, number = spoilt
            mistakes = [each for each in review(game, seat, times).mistakes if each.choice.number == number]
            found.append(bool(mistakes))
            explained += [has_reason(game, seat, each) for each in mistakes]
            if not mistakes:
                missed[game.moves[number].split()[1]] += 1
    print(
        f"{args.game}, {args.players} players: faulted hard in {sum(faulted)} of {len(faulted)} games "
        f"({wilson(statistics.mean(faulted), len(faulted))}), and agreed with "
        f"{statistics.mean(agreed):.0%} of its moves; found {sum(found)} of {len(found)} blunders "
        f"({wilson(statistics.mean(found), len(found))}), {sum(explained)} with a reason, "
        f"missed {dict(missed)}; CPU time a review: mean {statistics.mean(times):.1f} s, "
        f"longest {max(times):.1f} s"
    )


if __name__ == "__main__":
    main()
