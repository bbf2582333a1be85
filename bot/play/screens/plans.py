"""A player's plans, and the control that withdraws one."""

from collections.abc import Sequence

from bot.chat.parts import Button, Option, Part, Select, control
from bot.games.boards import on_board
from bot.play.model import plans
from bot.play.model.table import Table
from bot.play.screens import news
from bot.play.screens.one_screen import ending_with


def described(table: Table, seat: int, board: int | None = None) -> dict[str, str]:
    """By key, a board's plans in words; with None, every board's."""
    prompts, said = table.presenter.prompts, {}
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
