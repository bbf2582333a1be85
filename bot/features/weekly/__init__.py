"""A server's week in one post, wherever its other regular posts go."""

from functools import partial

from bot.core import Core
from bot.features.weekly import messages
from bot.times import WEEK, week_began


def register(core: Core) -> None:
    draft = partial(messages.draft, core.database, core.clock, core.tables, core.slots.weeks)
    core.posts.kinds["week"] = draft
    core.slots.followers["week"] = lambda now: week_began(now) + WEEK
