"""Leagues: seasons in which everyone plays everyone, which run themselves from the sign-up on."""

from functools import partial

from bot.core import Core
from bot.features.leagues import commands, messages, sql
from bot.features.leagues.model import LEAGUE
from bot.features.leagues.service import Leagues


def register(core: Core) -> None:
    leagues = Leagues(core.database, core.clock, core.uptime, core.tables)
    commands.register(core.router, leagues)
    core.scheduler.add(sql.ACT, leagues.see_to)
    core.scheduler.add(sql.POST, partial(messages.catch_up, leagues, core.clock, core.sender))
    core.calls.subjects[LEAGUE] = partial(messages.alert_subject, leagues, core.clock)
    core.tables.when_ended.append(sql.game_ended)
    core.tables.when_moved.append(sql.moved)
    core.roster.when_renamed.append(sql.redraw_for)
    core.roster.when_barred_or_readmitted.append(sql.note_bar)
    core.departures.when_leaving.append(partial(leagues.person_goes, core.departures))
    core.servers.when_purged.append(sql.purge)
    core.when_behind.append(sql.redraw_open)
    core.slots.honours.append(messages.honours)
    core.slots.weeks.append(partial(messages.week_note, leagues, core.database, core.clock))
    core.slots.commands.append("`/league`")
