"""Changes to a person that reach all of their games."""

from dataclasses import replace
from functools import partial

from bot.store import games, people
from bot.tables import clocks, lobby, play
from bot.tables.keeper import Keeper
from bot.tables.model import LOBBY, PLAYING, Moment, Table
from bot.tables.prefs import Prefs


async def _open_games(keeper: Keeper, user: int) -> list[int]:
    async with keeper.database.session() as session:
        return [game_id for game_id, _ in await games.open_for(session, user)]


async def change_prefs(keeper: Keeper, user: int, new: Prefs) -> None:
    old, now = await keeper.prefs(user), keeper.clock()
    await keeper.set_prefs(user, new)
    back_early = old.is_away(now) and (new.away_until or 0) < (old.away_until or 0)

    def retime(table: Table, moment: Moment) -> Table:
        if table.status != PLAYING or user not in table.people:
            return table
        return play.take_back(table, user) if back_early else table.changed()

    if replace(new, text_only=old.text_only) != old:
        for game_id in await _open_games(keeper, user):
            await keeper.change(game_id, retime)


async def take_back(keeper: Keeper, game_id: int, user: int) -> bool:
    """Return a seat from the stand-in, and end any time away. False if there was no need."""
    table, prefs = await keeper.get(game_id), await keeper.prefs(user)
    seat = table.seats[table.seat_of(user)]
    if prefs.is_away(keeper.clock()):
        await change_prefs(keeper, user, replace(prefs, away_until=None))
    elif seat.misses >= clocks.MISSES:
        await keeper.change(game_id, lambda latest, _: play.take_back(latest, user))
    else:
        return False
    return True


def _without(user: int, table: Table, moment: Moment) -> Table:
    if not table.is_open or user not in table.people:
        return table
    if table.status == LOBBY:
        return lobby.leave(table, user)
    number = table.people[user]
    seat = replace(table.seats[number], name=people.ANONYMOUS, user=None, level=play.STAND_IN_LEVEL, plans=())
    return table.with_seat(number, seat).changed()


async def forget(keeper: Keeper, user: int) -> None:
    """Safe to run again if it was cut short."""
    for game_id in await _open_games(keeper, user):
        await keeper.change(game_id, partial(_without, user))
    async with keeper.database.session() as session:
        people.forget(session, user)
        keeper.drop_all()


async def purge(keeper: Keeper, guild: int) -> None:
    """Remove some more of a server that the bot left long enough ago."""
    async with keeper.database.session() as session:
        for game_id in await people.purge_some(session, guild, keeper.clock()):
            keeper.drop(game_id)
