"""`/GAME autojoin`, and its controls."""

from functools import partial

import discord

from bot.alerts import sql as alerts
from bot.chat import places
from bot.chat.parts import Screen, Section
from bot.chat.router import Router
from bot.chat.slash import Argument, whole_number
from bot.features.autojoin import model, screens, sql
from bot.features.autojoin.model import AUTOJOIN, MOST, Autojoin
from bot.features.autojoin.service import Autojoins
from bot.limits import Refusal
from bot.play.commands.tap import GameTap, game_command, game_named
from bot.play.model.seat import Seat
from bot.play.sql import servers
from bot.text import clean_name
from render.language import lazy, tr
from rules.game import AnyGame
from rules.registry import GAMES

_GAMES = Argument("games", whole_number(range(MOST + 1)), lazy("How many to be kept in; 0 turns it off"))


def register(router: Router, autojoins: Autojoins) -> None:
    for game in filter(model.is_offered, GAMES.values()):
        about = lazy("Have games started for you, whenever someone else has room too")
        game_command(router, game, "autojoin", about, partial(command, autojoins), _GAMES)
    router.control("autojoin", partial(button, autojoins))
    router.control("keepplaying", partial(from_result, autojoins))
    router.control("autoresume", partial(resume, autojoins))
    router.control("autoseen", seen)


async def _own(tap: GameTap, guild: int, game: AnyGame) -> Autojoin | None:
    own = await tap.database.run(sql.of_person, tap.user, guild)
    return next((each for each in own if each.game == game.name), None)


async def _screen(tap: GameTap, guild: int, game: AnyGame) -> Screen:
    watched = await tap.database.run(sql.watched_in, guild)
    others = sum(each.game == game.name and each.user != tap.user and not each.paused_for for each in watched)
    pace = model.pace_in((await tap.database.run(servers.prefs, guild)).pace)
    return screens.autojoin_screen(game, guild, await _own(tap, guild, game), others, pace)


def _here(tap: GameTap) -> int | None:
    """A thread is soon archived, so its channel stands for it."""
    channel = tap.interaction.channel
    return channel.parent_id if isinstance(channel, discord.Thread) else tap.interaction.channel_id


async def _set(
    autojoins: Autojoins, tap: GameTap, guild: int, game: AnyGame, channel: int | None, games: int
) -> None:
    if games == 0:
        await autojoins.stop(guild, tap.user, game.name)
        return
    if games > MOST or not model.is_offered(game):
        raise Refusal(tr("Autojoin keeps you in up to {most} games for two.", most=MOST))
    if not (member := await tap.members.find(guild, tap.user)):
        raise Refusal(tr("You are no longer in that server."))
    if not channel or not places.is_open_to(member.guild.get_channel(channel), [member]):
        raise Refusal(
            tr(
                "I can't start your games there. Type `/{command} autojoin` in a channel where I can post.",
                command=game.name,
            )
        )
    player = Seat(clean_name(member.display_name), tap.user, tap.username)
    await autojoins.ask(guild, player, game.name, channel, games)


async def command(autojoins: Autojoins, tap: GameTap, game: AnyGame, games: int | None = None) -> None:
    guild = tap.guild
    if games is not None:
        await _set(autojoins, tap, guild, game, _here(tap), games)
    await tap.show(await _screen(tap, guild, game))


async def button(autojoins: Autojoins, tap: GameTap, guild: int, name: str, games: int = -1) -> None:
    """With no number, it only shows. One that is running stays in its channel."""
    game = game_named(name)
    own = await _own(tap, guild, game)
    is_there = tap.interaction.guild_id == guild
    if not is_there and not own:
        raise Refusal(
            tr("That autojoin is off. In its server, `/{command} autojoin` turns it on.", command=game.name)
        )
    if games >= 0:
        stays = own and not (is_there and own.paused_for is model.Pause.NO_CHANNEL)
        await _set(autojoins, tap, guild, game, own.channel if own and stays else _here(tap), games)
    await tap.show(await _screen(tap, guild, game))


async def from_result(autojoins: Autojoins, tap: GameTap, game_id: int) -> None:
    """One game, or as many as they had asked for, where this one was played."""
    table = await tap.table(game_id)
    game = game_named(table.game)
    if not (own := await _own(tap, table.guild, game)) or own.paused_for:
        home = table.posting.parent or table.posting.channel
        channel = _here(tap) if tap.interaction.guild_id else home
        await _set(autojoins, tap, table.guild, game, channel, own.games if own else 1)
    await tap.reply.private(await _screen(tap, table.guild, game))


async def resume(autojoins: Autojoins, tap: GameTap, row: int) -> None:
    own = await tap.database.run(sql.load, row)
    if not own or own.user != tap.user:
        raise Refusal(tr("You have no such autojoin. Each game's `autojoin` command turns it on."))
    await tap.check_member(own.guild)
    await tap.show(screens.resumed(await autojoins.resume(own.guild, tap.user)))


async def seen(tap: GameTap, row: int) -> None:
    await tap.database.run(alerts.answer_news, AUTOJOIN, row, [tap.user], tap.clock())
    await tap.say(tr("Noted. `/games` shows your autojoin."))


async def listed_in_games(tap: GameTap) -> list[Section]:
    guild = tap.interaction.guild_id
    own = await tap.database.run(sql.of_person, tap.user, guild)
    own = sorted((each for each in own if each.game in GAMES), key=lambda each: (each.guild, each.game))
    return [screens.games_entry(each, "" if guild else tap.server_name(each.guild)) for each in own]
