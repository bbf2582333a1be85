"""Test this channel: what it posts, and its report."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bot.games.registry import presenter_for
from bot.screens.controls import control
from bot.screens.parts import Button, Row, Screen, Text, lines, plain, screen
from rules.registry import GAMES

_MARKS = {"passed": "✅", "failed": "❌", "skipped": "➖"}


class Step(NamedTuple):
    name: str
    outcome: Literal["passed", "failed", "skipped"]
    detail: str = ""


def sample(number: int) -> Screen:
    """Made like a table. Each number has another picture than the last."""
    game = list(GAMES.values())[number % len(GAMES)]
    presenter = presenter_for(game)
    picture = next(filter(None, map(presenter.illustration, presenter.guide.pages)), None)
    return screen(
        Text("### Testing this channel\nThis message will remove itself."),
        picture,
        Row([Button("Rules", control("rules", game.name))]),
    )


def sample_alert(mention: str = "") -> Screen:
    words = f"{mention} this is a test of an alert." if mention else "This is a test of an alert."
    return plain(f"{words} It will remove itself.")


def _lines(steps: Sequence[Step]) -> Iterator[str]:
    """A remedy is given once, however many steps in a row it is for."""
    last = ""
    for step in steps:
        named = f"{_MARKS[step.outcome]} {step.name}"
        if step.detail:
            yield f"{named} {step.outcome}: {'as above' if step.detail == last else step.detail}"
            last = step.detail
        else:
            yield named


def report(steps: Sequence[Step], versions: str) -> Screen:
    """Not in a code block, where a phone would cut the remedies off."""
    failed = sum(step.outcome == "failed" for step in steps)
    return screen(
        lines(
            f"### Channel test: {failed} of {len(steps)} steps failed"
            if failed
            else "### Channel test: passed",
            *_lines(steps),
            f"-# {versions}",
            "-# For a bug report, copy all of this. It names nobody." if failed else "",
        )
    )
