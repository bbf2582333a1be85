"""Test this channel: what it posts, and its report."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.games.registry import presenter_for
from bot.screens.controls import control
from bot.screens.parts import Button, Row, Screen, Text, lines, plain, screen
from rules.registry import GAMES


class Step(NamedTuple):
    name: str
    outcome: Literal["passed", "FAILED", "skipped"]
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


def report(steps: Sequence[Step], versions: str) -> Screen:
    failed = sum(step.outcome == "FAILED" for step in steps)
    said = (f"{step.outcome} {step.name}{f': {step.detail}' if step.detail else ''}" for step in steps)
    return screen(
        Text(f"### ❌ {failed} of {len(steps)} steps failed" if failed else "### ✅ This channel is ready"),
        lines("```", *said, versions, "```"),
        Text("-# For a bug report, copy all of the box. It names nobody." if failed else ""),
    )
