"""Starting a league, and reading its standings."""

import re

from bot.features.leagues.model import League

LEAGUE = League(guild=1, game="", players=2, pace=None, options={}, repeats=False, starts_at=0, channel=1)


async def signed_up(server, mod, people, game="thricewise", **options):
    await server.slash(mod, "league start", game=game, **options)
    for person in people:
        assert "You're in" in (await server.tap(person, server.table(), "Join")).text
    return server.table()


async def begun(server, mod, people, game="thricewise", **options):
    sign_up = await signed_up(server, mod, people, game, **options)
    await server.tap(mod, await server.tap(mod, sign_up, "Start now"), "Confirm")
    return sign_up


def divisions(seen):
    """The names in each, in order."""
    parts = re.split(r"Division \d\n", seen.pictures[0].description)
    return [re.findall(r"\. (\w+):", part) for part in parts if part]


def points(seen):
    return {name: int(own) for name, own in re.findall(r"\. (\w+): points (\d+)", "\n".join(seen.rows))}
