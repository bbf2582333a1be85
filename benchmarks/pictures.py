"""Time and size of each game's pictures, drawn and encoded, at its fullest table."""

import time
from random import Random
from statistics import median

from bot.games.presenter import Scene
from bot.games.registry import presenter_for
from render.widgets import Look
from rules import Position, Record
from rules.registry import GAMES

LOOK = Look(("Alice", "Bartholomew", "Carol", "Dave", "Erin", "Frank"))


def timed(position: Position, seat: int | None) -> tuple[float, int]:
    presenter, scene = presenter_for(position.game), Scene(position.view(seat), LOOK)
    path = () if seat is None else presenter.prompts.steps(scene.view, position.suggest(seat, "normal", 0))
    began = time.perf_counter()
    size = len(presenter.pictures.draw(scene, path))
    return (time.perf_counter() - began) * 1000, size


def game(name: str, players: int, seed: int) -> list[Position]:
    rng, positions = Random(seed), [Record(name, players, str(seed)).replay()]
    while waiting := (last := positions[-1]).waiting:
        positions.append(last.play(waiting[0], last.suggest(waiting[0], "normal", rng.getrandbits(32))))
    return positions


def main() -> None:
    for name, rules in GAMES.items():
        # Three games fill the sprite caches, as a running bot's are; the next two are measured as they come.
        runs = [
            [
                timed(each, seat)
                for each in game(name, rules.players[-1], seed)
                for seat in (None, *each.waiting[:1])
            ]
            for seed in range(5)
        ]
        times = sorted(ms for run in runs[3:] for ms, _ in run)
        largest = max(size for run in runs for _, size in run) / 1000
        print(
            f"{name}, {rules.players[-1]} players: median {median(times):.1f} ms, "
            f"99% {times[len(times) * 99 // 100]:.1f} ms, largest {largest:.0f} KB; "
            f"the very first {runs[0][0][0]:.0f} ms"
        )
    ends = (game("thricewise", 2, seed)[-1] for seed in range(100))
    full = [timed(end, None) for end in ends if len(end.view(None).board.grid) == 36][5:]
    print(
        f"a full 6×6 table: median {median(ms for ms, _ in full):.1f} ms, worst {max(full)[0]:.1f} ms, ",
        end="",
    )
    print(f"largest {max(size for _, size in full) / 1000:.0f} KB")


if __name__ == "__main__":
    main()
