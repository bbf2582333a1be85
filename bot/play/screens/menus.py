"""The More menu, and the screens that it leads to."""

from dataclasses import replace
from itertools import groupby

from bot.chat.parts import Button, Part, Row, Screen, Text, are_you_sure, control, lines, rows, screen
from bot.games.card_words import cards_of
from bot.games.presenter import AnyScene
from bot.play.model import playing
from bot.play.model.table import Status, Table
from bot.play.screens import news, recap
from bot.play.screens.boards import most_wanted
from bot.play.screens.lobby import options_line
from bot.play.screens.panel import planned, plans_in_words, with_withdraw
from bot.play.screens.result import result
from bot.play.screens.table import play_button
from render.language import tr, trn
from rules.cards import in_order

_PAGE = 900  # characters: about a phone's screen


def more_screen(table: Table, user: int, is_manager: bool) -> Screen:
    """Anyone may read; the rest is for the players of a running game, and for managers."""
    seat = table.people.get(user) if table.is_open else None
    board = table.position.latest if seat is None else most_wanted(table, seat)
    heading = [
        tr("### {game}, game {number}", game=table.title, number=table.number),
        f"-# {options_line(table)}",
    ]
    reading = [
        Button(tr("In words"), control("words", table.id, board)),
        Button(tr("Unseen cards"), control("unseen", table.id, board)),
        Button(tr("Log"), control("log", table.id, 0)),
        Button(tr("Rules"), control("rules", table.game)),
    ]
    controls: list[Part] = [Row(reading)]
    buttons = []
    if seat is not None:
        said = plans_in_words(table, seat)
        heading += planned(said)
        controls += with_withdraw([], table, said)
        if len(table.people) > 1:
            buttons.append(Button(tr("Nudge"), control("nudge", table.id)))
        if len(table.people) > 1 and not table.origin.is_arranged:
            buttons.append(Button(tr("Ask to cancel"), control("vote", table.id)))
        if not table.origin.is_private:
            buttons.append(Button(tr("Post table here"), control("post", table.id)))
        buttons.append(Button(tr("Resign"), control("resign", table.id), "danger"))
    if is_manager and table.is_open:
        buttons.append(Button(tr("Cancel as manager"), control("abort", table.id), "danger"))
    back = None if seat is None else Row([play_button(table)])
    return screen(lines(*heading), *controls, *rows(buttons), back)


def _resigning(table: Table, user: int) -> str:
    """What that would do."""
    if table.resigns_without_result:
        return table.origin.resigning() or tr("This deal ends without a score.")
    after = playing.resign(table, user)
    if after.status is Status.FINISHED:
        return f"{tr('The game ends, and you lose it.')} {table.origin.resigning}".strip()
    if not any(seat.has_player for seat in after.seats):
        return tr("Nobody would be left playing, so the game ends without a result.")
    return f"{tr('A computer takes your seat, and you rank last.')} {table.origin.resigning}".strip()


def resign_question(table: Table, user: int) -> Screen:
    words = tr("**Resign from {game}?** {resigning}", game=table.title, resigning=_resigning(table, user))
    return are_you_sure(words, control("resigned", table.id), control("play", table.id))


def abort_question(table: Table) -> Screen:
    words = tr(
        "**Cancel {game}, game {number}, for everyone?** It ends unrated.",
        game=table.title,
        number=table.number,
    )
    return are_you_sure(words, control("aborted", table.id), control("more", table.id))


def _of_board(table: Table, scene: AnyScene, verb: str, board: int, *said: str) -> Screen:
    count = len(table.position.boards)
    onward = [Button(tr("Next board"), control(verb, table.id, (board + 1) % count))] if count > 1 else []
    back = Button(tr("Back"), control("more", table.id))
    return screen(*map(Text, (news.title(table, scene), *said)), Row([*onward, back]))


def words_screen(table: Table, seat: int | None, board: int = 0) -> Screen:
    scene = news.scene_of(table, seat, board)
    state = result(table, scene) if table.results else news.awaited(table, scene, mention=False)
    plans = [] if seat is None else planned(plans_in_words(table, seat, board))
    return _of_board(
        table, scene, "words", board, lines(table.presenter.in_words(scene), *plans).words, state
    )


def unseen_screen(table: Table, seat: int | None, board: int = 0) -> Screen:
    scene = news.scene_of(table, seat, board)
    cards = in_order(table.presenter.narrator.unseen(scene.view))
    heading = trn(
        "**{count} card out of your sight**, in hands or not yet dealt:",
        "**{count} cards out of your sight**, in hands or not yet dealt:",
        len(cards),
    )
    ranks = (cards_of(same, " · ") for _, same in groupby(cards, lambda card: card.rank))
    said = lines(heading, *ranks).words if cards else tr("You have seen every card.")
    return _of_board(table, scene, "unseen", board, said, table.presenter.narrator.supply(scene))


def log_screen(table: Table, seat: int | None, page: int) -> Screen:
    """Page 0 has the latest moves."""
    pages: list[list[str]] = [[]]
    scene = replace(news.scene_of(table, seat), viewer=None)
    for said in reversed(recap.account(table, scene, range(len(table.log)), seat, says_where=True)):
        if pages[-1] and sum(map(len, pages[-1])) + len(said) > _PAGE:
            pages.append([])
        pages[-1].insert(0, said)
    page = min(page, len(pages) - 1)
    turns = (tr("Earlier"), page + 1), (tr("Later"), page - 1)
    buttons = [Button(label, control("log", table.id, to)) for label, to in turns if 0 <= to < len(pages)]
    return screen(
        Text(
            tr(
                "### {game} · log, page {page} of {pages}",
                game=table.short_title,
                page=len(pages) - page,
                pages=len(pages),
            )
        ),
        lines(*pages[page] or [tr("Nothing has happened yet.")]),
        Row([*buttons, Button(tr("Back"), control("more", table.id))]),
    )
