"""A player's plans, and the control that withdraws one."""

from collections.abc import Sequence

from bot.games.boards import on_board
from bot.games.registry import presenter_for
from bot.screens import news
from bot.screens.controls import control
from bot.screens.one_screen import ending_with
from bot.screens.parts import Button, Option, Part, Select
from bot.tables import plans
from bot.tables.model import Table


def described(table: Table, seat: int, board: int | None = None) -> dict[str, str]:
    """By key, a board's plans in words; with None, every board's."""
    prompts, said = presenter_for(table.rules).prompts, {}
    for plan in table.seats[seat].plans if board is None else plans.on_board(table.seats[seat], board):
        words = prompts.describe(news.scene_of(table, seat, plan.board), plan.words)
        says_where = board is None and not plan.standing
        said[plan.key] = on_board(table.position, plan.board, words) if says_where else words
    return said


def planned(said: dict[str, str]) -> list[str]:
    return [f"✏️ Planned: {words}" for words in said.values()]


def with_withdraw(controls: Sequence[Part], table: Table, said: dict[str, str]) -> list[Part]:
    if len(said) <= 1:
        buttons = (Button("Withdraw plan", control("withdraw", table.id, key)) for key in said)
        return ending_with(controls, *buttons)
    options = [Option(words.replace("**", ""), key) for key, words in said.items()]
    return [*controls, Select("Withdraw a plan", control("withdraw", table.id, "-"), options)]
