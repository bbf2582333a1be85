"""Changes to a person that reach all of their games."""

from dataclasses import replace

from bot.limits import BLOCKS, Refusal
from bot.services.outbox import Outbox
from bot.services.tables import TableService
from bot.store import invitations, people
from bot.tables import absence, lobby, play
from bot.tables.model import Moment, Status, Table
from bot.tables.prefs import Prefs


class AccountService:
    def __init__(self, tables: TableService, outbox: Outbox) -> None:
        self._tables, self._outbox = tables, outbox

    async def direct_channel(self, user: int) -> int | None:
        async with self._tables.database.session() as session:
            return await people.direct_channel(session, user)

    async def note_direct_channel(self, user: int, channel: int) -> None:
        async with self._tables.database.session() as session:
            await people.set_direct_channel(session, user, channel)

    async def change_prefs(self, user: int, new: Prefs) -> None:
        tables = self._tables
        old, now = await tables.prefs(user), tables.clock()
        async with tables.database.session() as session:
            await people.set_prefs(session, user, new)
            tables.uncache_prefs(user)

        def retime(table: Table, moment: Moment) -> Table:
            if table.status is not Status.PLAYING or user not in table.people:
                return table
            if new.is_away(now) and not old.is_away(now):
                table = absence.left_again(table, table.people[user])
            elif old.is_away(now) and not new.is_away(now) and not table.is_broken:
                table = play.take_back(table, user, moment)
            return table.changed()

        if replace(new, text_only=old.text_only, invitations=old.invitations) != old:
            for game in await tables.open_for(user):
                await tables.change(game.id, retime)
            await self._outbox.reconsider(user)

    async def note_zone_offered(self, user: int) -> None:
        tables = self._tables
        async with tables.database.session() as session:
            prefs = await tables.prefs(user, session)
            await people.set_prefs(session, user, replace(prefs, zone_offered_at=tables.clock()))
            tables.uncache_prefs(user)

    async def blocked_by(self, user: int) -> dict[int, str]:
        async with self._tables.database.session() as session:
            return await people.blocked_by(session, user)

    async def block(self, user: int, other: int) -> None:
        """And decline whatever they have already sent."""
        async with self._tables.database.session() as session:
            if len(await people.blocked_by(session, user)) >= BLOCKS:
                raise Refusal(
                    f"You've blocked {BLOCKS} people, the limit. `/settings` can stop all invitations."
                )
            await people.set_blocked(session, user, other, True)
            lobbies = await invitations.awaiting(session, user)

        def decline(table: Table, _: Moment) -> Table:
            return lobby.decline(table, user) if table.host == other and user in table.invited else table

        await self._tables.change_each(lobbies, decline)

    async def unblock(self, user: int, other: int) -> None:
        async with self._tables.database.session() as session:
            await people.set_blocked(session, user, other, False)
