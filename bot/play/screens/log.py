"""A game in words: how it stands, and all that has happened."""

from bot.chat.parts import Button, Row, Screen, Text, control, lines, screen
from bot.play.model.table import Table
from bot.play.screens import news
from bot.play.screens.result import result

_PAGE = 900  # characters: about a phone's screen


def words_screen(table: Table, seat: int | None, board: int = 0) -> Screen:
    scene, count = news.scene_of(table, seat, board), len(table.position.boards)
    onward = [Button("Next board", control("words", table.id, (board + 1) % count))] if count > 1 else []
    return screen(
        Text(news.title(table, scene)),
        Text(table.presenter.in_words(scene)),
        Text(result(table, scene) if table.results else news.awaited(table, scene, mention=False)),
        Row([*onward, Button("Back", control("more", table.id))]),
    )


def log_screen(table: Table, seat: int | None, page: int) -> Screen:
    """Page 0 has the latest moves."""
    pages: list[list[str]] = [[]]
    for said in reversed(news.account(table, news.scene_of(table, seat), 0, seat)):
        if pages[-1] and sum(map(len, pages[-1])) + len(said) > _PAGE:
            pages.append([])
        pages[-1].insert(0, said)
    page = min(page, len(pages) - 1)
    turns = ("Earlier", page + 1), ("Later", page - 1)
    buttons = [Button(label, control("log", table.id, to)) for label, to in turns if 0 <= to < len(pages)]
    return screen(
        Text(f"### {table.short_title} · log, page {len(pages) - page} of {len(pages)}"),
        lines(*pages[page] or ["Nothing has happened yet."]),
        Row([*buttons, Button("Back", control("more", table.id))]),
    )
