"""Races: a few people play one fresh deal, each in private, and the best score wins."""

from functools import partial

from bot.core import Core
from bot.features.races import commands, messages, sql
from bot.features.races.model import RACE
from bot.features.races.service import Races


def register(core: Core) -> None:
    races = Races(core.database, core.clock, core.uptime, core.people, core.tables, core.search_pool)
    poster = messages.RacePoster(races, core.clock, core.sender)
    commands.register(core.router, races, poster, core.clock)
    core.scheduler.add(sql.ACT, races.see_to)
    core.scheduler.add(sql.POST, poster.catch_up)
    core.calls.subjects[RACE] = partial(messages.alert_subject, races, core.clock)
    core.tables.when_ended.append(sql.game_ended)
    core.tables.before_revealing.append(races.check_revealed)
    core.roster.when_renamed.append(sql.redraw_for)
    core.departures.when_leaving.append(races.person_goes)
    core.departures.when_forgotten.append(sql.forget)
    core.servers.when_purged.append(sql.purge)
    core.when_behind.append(sql.after_outage)
    core.when_blocked.append(races.blocked)
    core.under_games.append(partial(commands.to_join, races))
    core.slots.honours.append(messages.honours)
    core.slots.rivalries.append(messages.rivalry)
    core.slots.weeks.append(partial(messages.week_note, core.database))
    core.slots.commands.insert(1, "`race`,")
