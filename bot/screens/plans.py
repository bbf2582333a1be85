"""A player's plans, and the control that withdraws one."""

from collections.abc import Sequence

from bot.games.presenter import AnyScene
from bot.games.registry import presenter_for
from bot.screens.controls import control
from bot.screens.one_screen import ending_with
from bot.screens.parts import Button, Option, Part, Select
from bot.tables.model import Table


def _by_slot(table: Table, seat: int, scene: AnyScene) -> dict[str, str]:
    prompts = presenter_for(table.rules).prompts
    return {plan.slot: prompts.describe(scene, plan.words) for plan in table.seats[seat].plans}


def planned(table: Table, seat: int, scene: AnyScene) -> list[str]:
    return [f"✏️ Planned: {words}" for words in _by_slot(table, seat, scene).values()]


def with_withdraw(controls: Sequence[Part], table: Table, seat: int, scene: AnyScene) -> list[Part]:
    plans = _by_slot(table, seat, scene)
    if len(plans) <= 1:
        buttons = (Button("Withdraw plan", control("withdraw", table.id, slot)) for slot in plans)
        return ending_with(controls, *buttons)
    options = [Option(words.replace("**", ""), slot) for slot, words in plans.items()]
    return [*controls, Select("Withdraw a plan", control("withdraw", table.id, "-"), options)]
