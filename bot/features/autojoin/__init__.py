"""Standing challenges: the bot keeps a person in as many games as they ask for."""

from functools import partial

from bot.core import Core
from bot.features.autojoin import commands, messages, sql
from bot.features.autojoin.matchmaker import Matchmaker
from bot.features.autojoin.model import AUTOJOIN
from bot.features.autojoin.service import Autojoins
from render.language import lazy


def register(core: Core) -> None:
    autojoins = Autojoins(core.database, core.clock, core.people, core.tables)
    commands.register(core.router, autojoins)
    core.scheduler.add(sql.MATCH, Matchmaker(autojoins, core.roll_call).see_to)
    core.calls.subjects[AUTOJOIN] = partial(messages.alert_subject, core.clock)
    core.tables.offers["keepplaying"] = lazy("Keep me playing")
    core.tables.when_moved.append(sql.moved)
    core.departures.when_leaving.append(autojoins.person_goes)
    core.servers.when_purged.append(sql.purge)
    core.when_behind.append(sql.after_outage)
    core.when_tapped.append(autojoins.note_tap)
    core.under_games.append(commands.listed_in_games)
    core.slots.commands.insert(2, "`autojoin`;")
