"""The table: a game's one public message. It is built from the spectator's view alone."""

from bot.chat.parts import Button, Row, Screen, control, rows, say
from bot.play.model import absence, lobby
from bot.play.model.table import NOT_SHOWN, SUSPENDED, Moment, Status, Table
from bot.play.screens import news, recap
from bot.play.screens.lobby import lobby_screen
from bot.play.screens.one_screen import one_screen
from bot.play.screens.reasons import why_closed
from bot.play.screens.result import after_buttons, offered, result
from bot.text import escaped
from render.language import tr


def play_button(table: Table) -> Button:
    return Button(tr("Play"), control("play", table.id), "primary")


def stand_in_button(table: Table) -> Button:
    return Button(tr("Go on with the stand-in"), control("standin", table.id))


def _notice(table: Table, why: str) -> str:
    return tr("**{game}**, game {number}. {why}", game=table.title, number=table.number, why=why)


def table_screen(table: Table, moment: Moment) -> Screen:
    if table.is_lobby:
        return lobby_screen(table)
    if table.status is Status.CLOSED:
        return say(_notice(table, why_closed(table)))
    if table.is_broken:
        return say(_notice(table, SUSPENDED() if table.is_open else NOT_SHOWN()))
    scene, start = news.scene_of(table, None), recap.table_start(table)
    title, picture = news.title(table, scene), table.presenter.picture(scene)
    if table.status is Status.FINISHED:
        onward = rows([*after_buttons(table), *offered(table, moment)])
        return one_screen(title, [], picture, result(table, scene), onward)
    buttons = [play_button(table), Button(tr("More"), control("more", table.id))]
    if any(absence.is_held(table, seat, moment) for seat in table.seats):
        buttons.append(Button(tr("Take back my seat"), control("return", table.id), "success"))
    told = recap.for_table(table, scene, start) + news.absences(table, scene, moment, start)
    return one_screen(title, told, picture, news.awaited(table, scene, mention=True), [Row(buttons)])


def shared_result(table: Table) -> Screen:
    """Of a private game, with a way for others to try the same."""
    scene, levels = news.scene_of(table, None), lobby.levels(table)
    buttons = [Button(tr("Play the computer"), control("versus", table.game, *levels[:1]), "primary")]
    buttons.append(Button(tr("Replay"), control("replay", table.id, 0, "first")))
    title = tr(
        "### {game} · shared by {name}",
        game=table.short_title,
        name=escaped(table.names[min(table.people.values())]),
    )
    return one_screen(title, [], table.presenter.picture(scene), result(table, scene), [Row(buttons)])


def link(table: Table) -> str:
    place = (table.guild, table.posting.channel, table.posting.message)
    return "https://discord.com/channels/" + "/".join(str(part) for part in place if part)


def link_button(table: Table) -> Button:
    return Button(tr("Lobby") if table.is_lobby else tr("Table"), link(table), "link")


def signpost(table: Table) -> Screen:
    """What a table becomes when its game moves to a thread or another channel."""
    words = tr(
        "**{game}**, game {number}, has moved to <#{channel}>.",
        game=table.title,
        number=table.number,
        channel=table.posting.channel,
    )
    return say(words, play_button(table))
