"""A manager's tools: open games, voiding and bars."""

from collections.abc import Mapping, Sequence

from bot.chat import parts
from bot.chat.parts import Button, Option, Row, Screen, Select, are_you_sure, control, lines, say, screen
from bot.features.moderation.sql import PAGE
from bot.play.model.table import Status, Table
from bot.text import and_others, defused, duration, escaped, isolated, listed, short_name
from bot.times import DAY
from render.language import tr, trn

STALE = 14 * DAY
_MOST_BARS = 50  # that are listed
_MOST_CHOSEN = 5  # games, whose ids must fit in one control


def tools() -> list[Button]:
    return [
        Button(tr("Open games"), control("opengames", 0)),
        Button(tr("Void a result"), control("results", 0)),
        Button(tr("Bar or readmit"), control("bars")),
        Button(tr("Fresh season"), control("season")),
    ]


def _back() -> Button:
    return Button(tr("Back"), control("server"))


def title(table: Table) -> str:
    kind = tr("lobby") if table.status is Status.LOBBY else table.origin.label
    return f"{table.short_title} {table.number}{f' ({kind})' if kind else ''}"


def _players(table: Table) -> str:
    return listed(escaped(short_name(name)) for name in table.names) or tr("nobody")


def _scores(table: Table) -> str:
    """Plain."""
    said = []
    for result in sorted(table.results, key=lambda each: each.place):
        name = isolated(short_name(table.names[result.seat]))
        said.append(f"{name} {tr('resigned') if table.seats[result.seat].resigned else result.score}")
    return ", ".join(said)


def open_games_screen(tables: Sequence[Table], idle: Mapping[int, float], page: int, now: float) -> Screen:
    """`idle` has all of the server's, and `tables` this page's."""
    if not tables:
        return say(tr("This server has no open games."), _back())
    waits = {table.id: tr("idle {time}", time=duration(max(now - idle[table.id], 0))) for table in tables}
    said = (f"- **{title(each)}** {waits[each.id]}: {_players(each)}" for each in tables)
    options = [Option(title(each), str(each.id), waits[each.id]) for each in tables]
    buttons = [*parts.pager("opengames", (), page, len(idle) > (page + 1) * PAGE).buttons]
    if any(since <= now - STALE for since in idle.values()):
        buttons.append(
            Button(tr("Cancel all idle {days} days", days=STALE // DAY), control("stopidle"), "danger")
        )
    return screen(
        lines(
            trn(
                "### {count} open game, longest idle first",
                "### {count} open games, longest idle first",
                len(idle),
            ),
            *said,
        ),
        Select(
            tr("Choose games to cancel"), control("stop", "-"), options, most=min(len(options), _MOST_CHOSEN)
        ),
        Row([*buttons, _back()]),
    )


def cancel_question(question: str, confirmed: str) -> Screen:
    effect = tr("A cancelled game is unrated and gives no league points. Its players are told.")
    return are_you_sure(f"{question} {effect}", confirmed, control("opengames", 0))


def results_screen(tables: Sequence[Table], page: int, has_more: bool) -> Screen:
    if not tables:
        return say(tr("No game between people has a result here."), _back())
    options = [Option(title(each), str(each.id), _scores(each)) for each in tables]
    said = tr("The latest games are here. Any other has **Void** in a player's `/history`.")
    choice = Select(tr("Choose a game"), control("void", "-"), options)
    turns = parts.pager("results", (), page, has_more)
    return screen(lines(tr("### Void a result"), said), choice, Row([*turns.buttons, _back()]))


def void_question(table: Table) -> Screen:
    game, names = title(table), _players(table)
    words = tr(
        "**Void the result of {game}, between {names}?** It leaves the ratings, stats, history and any "
        "league, and its players are told. This can't be undone.",
        game=game,
        names=names,
    )
    return are_you_sure(words, control("voided", table.id), _back().target)


def bars_screen(barred: Sequence[int]) -> Screen:
    names = and_others([f"<@{user}>" for user in barred], _MOST_BARS) or tr("nobody")
    said = lines(tr("### Bar or readmit a player"), tr("**Barred:** {names}", names=names))
    return screen(
        said, parts.PeopleSelect(tr("Choose a person"), control("bar", "-"), most=1), Row([_back()])
    )


def bar_question(user: int, is_barred: bool) -> Screen:
    who = f"<@{user}>"
    words = tr(
        "**Bar {who}?** They resign their games and leagues here, leave the boards, lose any league titles, "
        "and can't play until they are readmitted. They are told.",
        who=who,
    )
    if is_barred:
        words = tr("**Readmit {who}?** They can play again, return to the boards, and are told.", who=who)
    return are_you_sure(words, control("barred", user, int(not is_barred)), control("bars"))


def bar_news(server: str, is_barred: bool) -> Screen:
    if is_barred:
        return parts.plain(
            tr(
                "A manager has barred you from my games in {server}. You can't play there.",
                server=defused(server),
            )
        )
    return parts.plain(tr("A manager has readmitted you to my games in {server}.", server=defused(server)))
