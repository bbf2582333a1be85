"""A player's costliest decisions, beside the computer's choice."""

from collections.abc import Sequence

from bot.games.registry import presenter_for
from bot.screens import news
from bot.screens.controls import control
from bot.screens.parts import Button, Part, Row, Screen, lines, say, screen
from bot.screens.replay import table_after
from bot.tables.model import Table
from rules.review import Mistake


def review_screen(table: Table, seat: int, mistakes: Sequence[Mistake], page: int) -> Screen:
    if not mistakes:
        return say("The hard computer found nothing to improve in your moves. Well played!")
    page = min(page, len(mistakes) - 1)
    presenter, mistake = presenter_for(table.rules), mistakes[page]
    prompts = presenter.prompts
    then = table_after(table, mistake.number)
    scene = news.scene_of(then, seat, table.position.history[mistake.number].board)
    cost = round(mistake.cost, 1 if mistake.cost < 10 else 0)
    parts: list[Part] = []
    for label, move in (("You chose", mistake.played), ("The computer prefers", mistake.better)):
        parts.append(lines(f"**{label}:** {prompts.describe(scene, move)}", *prompts.effects(scene, move)))
        parts.append(presenter.picture(scene, prompts.steps(scene.view, move)))
    return screen(
        lines(
            f"### Review · costly decision {page + 1} of {len(mistakes)}",
            f"{presenter.narrator.heading(scene)}. Knowing only what you knew, the hard computer reckons "
            f"that this cost about **{cost:g} points**, counting what was likely to follow.",
        ),
        *parts,
        Row(
            [
                Button(f"Decision {at + 1}", control("review", table.id, at))
                for at in range(len(mistakes))
                if at != page
            ]
        ),
    )
