"""`/GAME race`, and a race's controls."""

import secrets
from dataclasses import replace
from functools import partial

import discord

from bot.alerts import sql as alerts
from bot.chat.parts import Section, control
from bot.chat.router import Router
from bot.chat.slash import Argument, whole_number
from bot.features.races import model, screens, sql
from bot.features.races.messages import RacePoster, public_screen
from bot.features.races.model import RACE, Race
from bot.features.races.service import Races
from bot.limits import RateLimit, Refusal
from bot.play.commands.tap import GameTap, game_command
from bot.play.model.attempts import SETUPS
from bot.play.model.lobby import ANSWER_FIRST
from bot.play.model.seat import Invitation, Seat
from bot.play.screens.beside import beside_screen
from bot.times import HOUR, MINUTE, Clock
from render.language import lazy, tr
from rules.game import AnyGame
from rules.registry import GAMES

_OPPONENT = Argument("opponent", discord.User, lazy("Whom to invite; with nobody, anyone can join"))
_HOURS = Argument(
    "hours",
    whole_number(model.HOURS),
    lazy("How long it stays open ({hours} unless you say)", hours=model.USUAL_HOURS),
)


def register(router: Router, races: Races, poster: RacePoster, clock: Clock) -> None:
    # The hard computer plays each one through.
    limit = RateLimit(clock, 5, seconds=10 * MINUTE, refusal=lazy("That's too many races in a short time."))
    opening = Opening(races, poster, limit)
    for name in SETUPS:
        about = lazy("Everyone plays the same fresh deal in private, and the best score wins")
        game_command(router, GAMES[name], "race", about, opening.start, _OPPONENT, _HOURS, public=True)
    router.control("raceagain", opening.rematch, public=True)
    router.control("racejoin", partial(join, races))
    router.control("race", partial(play, races))
    router.control("racedecline", partial(decline, races))
    router.control("racing", partial(show, races))
    router.control("alongside", partial(beside_winner, races))


def _new_race(game: AnyGame, guild: int, channel: int, hours: int, invite_only: bool, now: float) -> Race:
    return Race(
        guild=guild,
        channel=channel,
        game=game.name,
        revision=game.revision,
        hours=hours,
        invite_only=invite_only,
        seed=secrets.token_hex(16),
        computer_seed=secrets.token_hex(16),
        ends_at=now + hours * HOUR,
    )


async def _seat(tap: GameTap, guild: int) -> Seat:
    return Seat(await tap.members.own_name(guild), tap.user, tap.username)


class Opening:
    """The two ways in which a race begins."""

    def __init__(self, races: Races, poster: RacePoster, limit: RateLimit) -> None:
        self._races, self._poster, self._limit = races, poster, limit

    async def start(
        self,
        tap: GameTap,
        game: AnyGame,
        opponent: discord.User | None = None,
        hours: int = model.USUAL_HOURS,
    ) -> None:
        channel, guests = await tap.channel(), []
        if opponent:
            tap.members.know(opponent)
            guests.append(await tap.members.guest(tap.guild, channel, opponent.id, tap.clock()))
        await self._open(tap, _new_race(game, tap.guild, channel, hours, bool(opponent), tap.clock()), guests)

    async def rematch(self, tap: GameTap, race_id: int) -> None:
        """Where the last one was, and open to others if that was."""
        old = await _found(self._races, tap, race_id)
        if not old.is_over or not old.racer(tap.user):
            raise Refusal(
                tr(
                    "Only those who raced can ask for a rematch. Start your own with `/{command} race`.",
                    command=old.game,
                )
            )
        await _note_seen(tap, old)
        if asked := await tap.database.run(self._races.open_rematch, race_id):
            await join(self._races, tap, asked)
            return
        await _check_sees(tap, old)
        others = (each for each in old.racers if each.user > 0 and each.user != tap.user)
        guests = [
            Invitation(each.user, each.name, tap.clock(), is_rematch=True, username=each.username)
            for each in others
            if await tap.roll_call.is_member(old.guild, each.user)
        ]
        invite_only = old.invite_only and len(old.racers) > 1
        race = _new_race(old.rules, old.guild, old.channel, old.hours, invite_only, tap.clock())
        await self._open(tap, race, guests, after=old.id)

    async def _open(
        self, tap: GameTap, race: Race, guests: list[Invitation], after: int | None = None
    ) -> None:
        """Its table is the answer if it belongs here, so that the panel comes below it."""
        is_here = race.channel == tap.interaction.channel_id
        if is_here:
            await tap.channel()
        self._limit.spend(tap.user)
        race = replace(race, post_at=tap.clock() + (ANSWER_FIRST if is_here else 0))
        race = await self._races.open(race, await _seat(tap, race.guild), guests, after)
        if is_here:
            async with self._poster.turn(race.id), tap.in_public():
                if message := await tap.reply.publish(screens.table_screen(race)):
                    await self._poster.note_posted(race, message)
        await _open_attempt(tap, race, race.racers[0].game_id)


async def _found(races: Races, tap: GameTap, race_id: int) -> Race:
    """One that may be shown here: in its server, or in a direct message to someone it concerns."""
    race, here = await races.get(race_id), tap.interaction.guild_id
    is_concerned = race.racer(tap.user) or tap.user in (each.user for each in race.invitations)
    if here != race.guild and (here is not None or not is_concerned):
        raise Refusal(tr("That race no longer exists."))
    await tap.check_member(race.guild)
    return race


async def _check_sees(tap: GameTap, race: Race) -> None:
    if not await tap.members.can_see_channel(race.guild, race.channel):
        raise Refusal(tr("That race is in a channel that you can't see."))


async def _note_seen(tap: GameTap, race: Race) -> None:
    await tap.database.run(alerts.answer_news, RACE, race.id, [tap.user], tap.clock())


async def _open_attempt(tap: GameTap, race: Race, game_id: int) -> None:
    await tap.table(game_id)
    await tap.panels.open(tap.reply, game_id, notice=screens.opening_notice(race))


async def join(races: Races, tap: GameTap, race_id: int) -> None:
    race = await _found(races, tap, race_id)
    if race.racer(tap.user):
        await play(races, tap, race_id)
        return
    if tap.user not in race.invited:
        await _check_sees(tap, race)
    await _open_attempt(tap, race, await races.join(race_id, await _seat(tap, race.guild)))


async def play(races: Races, tap: GameTap, race_id: int) -> None:
    race = await _found(races, tap, race_id)
    if (own := race.racer(tap.user)) and own.is_playing:
        await _note_seen(tap, race)
        await tap.table(own.game_id)
        await tap.panels.open(tap.reply, own.game_id)
    elif own or race.is_over:
        await show(races, tap, race_id)
    else:
        model.check_may_join(race, tap.user, tap.clock())
        await tap.say(tr("You're not in this race yet."), screens.join_button(race))


async def show(races: Races, tap: GameTap, race_id: int) -> None:
    """With scores only for someone who can no longer play it."""
    race = await _found(races, tap, race_id)
    own = race.racer(tap.user)
    is_waiting = own and not own.is_playing and not race.is_over
    await tap.show(screens.so_far_screen(race) if is_waiting else await public_screen(races, race))
    await _note_seen(tap, race)


async def decline(races: Races, tap: GameTap, race_id: int) -> None:
    await _found(races, tap, race_id)
    if not await races.decline(race_id, tap.user):
        raise Refusal(tr("You have no invitation to this race that waits for an answer."))
    await tap.say(tr("You declined."))


async def beside_winner(races: Races, tap: GameTap, race_id: int, moves: int = -1, of_other: int = 1) -> None:
    """At first, from where they parted. The winner, and anyone with no game, get the first two."""
    race = await _found(races, tap, race_id)
    if not race.is_over or len(race.ranking) < 2:
        raise Refusal(tr("That is only for a race that is over, and that two people finished."))
    first, second = race.ranking[:2]
    own = next((each for each in race.ranking if each.user == tap.user), second)
    other = second if own == first else first
    tables = [await tap.revealed(await tap.tables.get(each.game_id)) for each in (own, other)]
    moves = 1 + (model.parting(*tables) or 0) if moves < 0 else moves
    has_won = (other if of_other else own) in race.winners
    honour = lazy("This is **{name}**'s game, which won.") if has_won else None
    target = partial(control, "alongside", race_id)
    await tap.show(beside_screen(tables[0], tables[1], moves, bool(of_other), honour, target))
    await _note_seen(tap, race)


async def to_join(races: Races, tap: GameTap) -> list[Section]:
    """For /games. An attempt that has been begun is listed as any game is."""
    guild, entries = tap.interaction.guild_id, []
    ids = await tap.database.run(sql.inviting, tap.user, guild)
    ids += await tap.database.run(sql.open_in, guild) if guild else []
    for race in [await races.get(each) for each in dict.fromkeys(ids)]:
        is_open = race.has_room and race.racers and not race.racer(tap.user)
        if tap.user in race.invited or (
            is_open and await tap.members.can_see_channel(race.guild, race.channel)
        ):
            entries.append(screens.games_entry(race, tap.user, "" if guild else tap.server_name(race.guild)))
    return entries
