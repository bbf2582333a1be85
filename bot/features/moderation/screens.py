"""A manager's tools: open games, voiding and bars."""

from collections.abc import Mapping, Sequence

from bot.chat import parts
from bot.chat.parts import Button, Option, Row, Screen, Select, are_you_sure, control, lines, say, screen
from bot.features.moderation.sql import PAGE
from bot.play.model.table import Status, Table
from bot.text import defused, duration, escaped, isolated, listed, short_name
from bot.times import DAY
from render.text import counted

STALE = 14 * DAY
_MOST_BARS = 50  # that are listed
_MOST_CHOSEN = 5  # games, whose ids must fit in one control
TOOLS = [
    Button("Open games", control("opengames", 0)),
    Button("Void a result", control("results", 0)),
    Button("Bar or readmit", control("bars")),
    Button("Fresh season", control("season")),
]
_BACK = Button("Back", control("server"))


def title(table: Table) -> str:
    kind = "lobby" if table.status is Status.LOBBY else table.origin.label
    return f"{table.short_title} {table.number}{f' ({kind})' if kind else ''}"


def _players(table: Table) -> str:
    return listed(escaped(short_name(name)) for name in table.names) or "nobody"


def _scores(table: Table) -> str:
    """Plain."""
    said = []
    for result in sorted(table.results, key=lambda each: each.place):
        name = isolated(short_name(table.names[result.seat]))
        said.append(f"{name} {'resigned' if table.seats[result.seat].resigned else result.score}")
    return ", ".join(said)


def open_games_screen(tables: Sequence[Table], idle: Mapping[int, float], page: int, now: float) -> Screen:
    """`idle` has all of the server's, and `tables` this page's."""
    if not tables:
        return say("This server has no open games.", _BACK)
    waits = {table.id: f"idle {duration(max(now - idle[table.id], 0))}" for table in tables}
    said = (f"- **{title(each)}** {waits[each.id]}: {_players(each)}" for each in tables)
    options = [Option(title(each), str(each.id), waits[each.id]) for each in tables]
    buttons = [*parts.pager("opengames", (), page, len(idle) > (page + 1) * PAGE).buttons]
    if any(since <= now - STALE for since in idle.values()):
        buttons.append(Button(f"Cancel all idle {STALE // DAY} days", control("stopidle"), "danger"))
    return screen(
        lines(f"### {counted(len(idle), 'open game')}, longest idle first", *said),
        Select("Choose games to cancel", control("stop", "-"), options, most=min(len(options), _MOST_CHOSEN)),
        Row([*buttons, _BACK]),
    )


def cancel_question(what: str, confirmed: str) -> Screen:
    effect = "A cancelled game is unrated and gives no league points. Its players are told."
    return are_you_sure(f"**Cancel {what}?** {effect}", confirmed, control("opengames", 0))


def results_screen(tables: Sequence[Table], page: int, has_more: bool) -> Screen:
    if not tables:
        return say("No game between people has a result here.", _BACK)
    options = [Option(title(each), str(each.id), _scores(each)) for each in tables]
    said = "The latest games are here. Any other has **Void** in a player's `/history`."
    choice = Select("Choose a game", control("void", "-"), options)
    turns = parts.pager("results", (), page, has_more)
    return screen(lines("### Void a result", said), choice, Row([*turns.buttons, _BACK]))


def void_question(table: Table) -> Screen:
    words = (
        f"**Void the result of {title(table)}, between {_players(table)}?** It leaves the ratings, stats, "
        "history and any league, and its players are told. This can't be undone."
    )
    return are_you_sure(words, control("voided", table.id), _BACK.target)


def bars_screen(barred: Sequence[int]) -> Screen:
    names = [f"<@{user}>" for user in barred[:_MOST_BARS]]
    if len(barred) > _MOST_BARS:
        names.append(counted(len(barred) - _MOST_BARS, "other"))
    said = lines("### Bar or readmit a player", f"**Barred:** {listed(names) or 'nobody'}")
    return screen(said, parts.PeopleSelect("Choose a person", control("bar", "-"), most=1), Row([_BACK]))


def bar_question(user: int, is_barred: bool) -> Screen:
    words = (
        f"**Bar <@{user}>?** They resign their games and leagues here, leave the boards, lose any league "
        "titles, and can't play until they are readmitted. They are told."
    )
    if is_barred:
        words = f"**Readmit <@{user}>?** They can play again, return to the boards, and are told."
    return are_you_sure(words, control("barred", user, int(not is_barred)), control("bars"))


def bar_news(server: str, is_barred: bool) -> Screen:
    games = f"my games in {defused(server)}"
    if is_barred:
        return parts.plain(f"A manager has barred you from {games}. You can't play there.")
    return parts.plain(f"A manager has readmitted you to {games}.")
