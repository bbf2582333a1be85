"""Raising and answering alerts, in the transaction of the change that causes it."""

from collections.abc import Sequence

from bot.store import alerts, servers
from bot.store.database import Session
from bot.tables import delivery
from bot.tables.alerts import Raised, raised
from bot.tables.model import Moment, Table


async def update_alerts(
    session: Session, old: Table, new: Table, calls: Sequence[Raised], moment: Moment
) -> bool:
    """True if any was written."""
    is_solitaire = new.seed and len(new.seats) == 1
    if is_solitaire or not (calls or delivery.concerns_alerts(old, new)):
        return False
    role = None
    if old.invite_only and not new.invite_only:
        role = (await servers.prefs(session, new.guild)).lobby_role
    wanted = [*calls, *raised(old, new, moment, role)]
    written = delivery.updated(await alerts.of_game(session, new.id), wanted, old, new, moment)
    await alerts.save(session, written)
    return bool(written)
