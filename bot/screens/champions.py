"""The post about a month's champions."""

from collections.abc import Mapping, Sequence

from bot.screens.controls import control
from bot.screens.leaderboard import OVERALL, game_name, period_name
from bot.screens.parts import Button, Screen, lines, say
from bot.store.leaderboards import Ranked
from bot.tables.daily import MonthScore
from bot.text import escaped, listed
from render.text import counted

_NAMED = 3  # of those who tied


def honour(what: str, names: Sequence[str], figure: str) -> str:
    named = [f"**{escaped(name)}**" for name in names[:_NAMED]]
    if len(names) > _NAMED:
        named.append(counted(len(names) - _NAMED, "other"))
    return f"🏆 {what}: {listed(named)}, with {figure}"


def champions_post(
    month: str, rated: Mapping[str, Sequence[Ranked]], starred: Sequence[MonthScore]
) -> Screen | None:
    """From those who came first at each game, and in the daily deals. None if there are none."""
    honours = [
        honour(game_name(game), [each.name for each in first], str(first[0].rating))
        for game, first in rated.items()
        if first
    ]
    if starred:
        honours.append(
            honour("Daily deals", [each.name for each in starred], counted(starred[0].stars, "star"))
        )
    if not honours:
        return None
    said = lines(f"### Champions of {period_name(month)}", *honours)
    return say(said.words, Button("Leaderboard", control("leaders", OVERALL, month, 0)))
