"""/forget-me."""

from functools import partial

from bot.chat.parts import are_you_sure, control
from bot.core import Core
from bot.limits import RateLimit
from bot.play.commands.tap import GameTap
from bot.play.service.departures import Departures
from bot.play.sql import members
from bot.times import HOUR
from render.language import lazy, tr


def register(core: Core) -> None:
    limit = RateLimit(core.clock, 3, seconds=HOUR, refusal=lazy("You've just been forgotten."))
    core.router.command("forget-me", lazy("Erase your settings, ratings and name"), ask, in_direct=True)
    core.router.control("forget", partial(forget, core.departures, limit))
    core.router.control("keep", lambda tap: tap.say(tr("Nothing was erased.")))
    core.slots.commands.append("`/forget-me`")


async def ask(tap: GameTap) -> None:
    words = tr(
        "**Erase what I hold about you, in every server?** Your settings, ratings and name go. Your seats "
        "in past games become anonymous, and a computer takes over your running games, in which you rank "
        "last. This can't be undone."
    )
    await tap.show(are_you_sure(words, control("forget"), control("keep")))


async def forget(departures: Departures, limit: RateLimit, tap: GameTap) -> None:
    limit.spend(tap.user)
    await departures.forget(tap.user)
    is_barred = await tap.database.run(members.is_barred, tap.user)
    done = tr("Done. My database and its backups no longer name you.")
    if is_barred:
        done = tr(
            "Done. My database and its backups no longer name you, except that a server has barred you."
        )
    rest = tr(
        "I'm taking your name off the tables and standings that I have posted. A moderator can delete any "
        "other post that has it, such as a leaderboard or a shared result."
    )
    await tap.say(f"{done} {rest}")
