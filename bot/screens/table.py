"""The table: a game's one public message. It is built from the spectator's view alone."""

from bot.screens import news
from bot.screens.controls import control
from bot.screens.lobby import lobby_screen, options_line
from bot.screens.parts import Button, Row, Screen, Text, lines, say, screen
from bot.screens.reasons import why_closed
from bot.tables import clocks
from bot.tables.model import Moment, Status, Table

_NEWS = 6


def play_button(table: Table) -> Button:
    return Button("Play", control("play", table.id), "primary")


def replay_buttons(table: Table) -> list[Button]:
    return [
        Button("Replay", control("replay", table.id, 0, "first")),
        Button("Review", control("review", table.id, 0)),
        Button("Animation", control("film", table.id)),
        Button("Export", control("export", table.id)),
    ]


def after_buttons(table: Table) -> Row:
    """What can be done with a finished game."""
    if table.day:
        return Row([Button("The day's scores", control("daily", table.id), "primary")])
    return Row([Button("Rematch", control("rematch", table.id), "primary"), *replay_buttons(table)])


def table_screen(table: Table, moment: Moment) -> Screen:
    if table.status is Status.LOBBY:
        return lobby_screen(table)
    if table.status is Status.CLOSED:
        return say(f"**{table.rules.title}**, game {table.id}. {why_closed(table)}")
    scene = news.scene_of(table, None)
    told = news.news(table, scene, news.table_start(table), _NEWS)
    footer = f"-# Game {table.id} · {options_line(table)}"
    if table.status is Status.FINISHED:
        ending = news.result(table, scene)
        return screen(
            Text(news.title(table, scene)),
            told,
            news.picture(table, scene),
            ending,
            after_buttons(table),
            Text(footer),
        )
    buttons = [
        play_button(table),
        Button("Rules", control("rules", table.game)),
        Button("More", control("more", table.id)),
    ]
    if any(clocks.is_held(table, seat, moment) for seat in table.seats):
        buttons.append(Button("Take back my seat", control("return", table.id), "success"))
    return screen(
        Text(news.title(table, scene)),
        told,
        *news.interlude(table, scene),
        news.picture(table, scene),
        lines(news.narrator(table).status(scene), news.absences(table, scene, moment)),
        Text(news.awaited(table, scene, mention=True)),
        Row(buttons),
        Text(footer),
    )


def link(table: Table) -> str:
    place = (table.guild, table.posting.channel, table.posting.message)
    return "https://discord.com/channels/" + "/".join(str(part) for part in place if part)


def signpost(table: Table) -> Screen:
    """What a table becomes when its game moves to a thread or another channel."""
    return say(
        f"**{table.rules.title}**, game {table.id}, is being played in <#{table.posting.channel}>.",
        play_button(table),
    )


def turn_alert(table: Table) -> Screen:
    """A ping by direct message."""
    scene = news.scene_of(table, None)
    where = f"**{table.rules.title}**, game {table.id}, in <#{table.posting.channel}>."
    return say(f"{where} {news.awaited(table, scene, mention=False)}", play_button(table))
