"""The daily deal's result and scores, a shared result, the week's board, and a server's post."""

from collections.abc import Sequence
from datetime import date

from bot.chat.parts import Button, Row, Screen, Text, control, lines, say, screen
from bot.features.daily.model import DayScore, day_ends, featured, rank
from bot.features.daily.service import DayScores
from bot.play.model.attempts import margin_words
from bot.play.model.table import Table
from bot.play.screens.panel import Coda
from bot.play.screens.reasons import why_closed
from bot.play.screens.standings import Placing, honour, standings
from bot.text import and_others, day_and_month, escaped, labelled, ordinal, short_name, when
from render.language import lazy, tr, trn
from render.standings import Entry, Section
from render.text import signed
from rules.registry import GAMES

STARS = lazy("A star each for finishing, winning, matching the hard computer, and the day's best.")
COLUMNS = lazy("Deals"), lazy("Stars")
_TOP, _NAMED, _ON_BOARD = 5, 8, 10  # people
_HOW_TO_POST = lazy("-# A manager can have it posted daily: `/server-settings daily_channel`.")


def _date(day: str) -> str:
    """Everyone's deal has the same date, so it isn't a time for Discord to put in each reader's zone."""
    return day_and_month(date.fromisoformat(day))


def daily_notice(table: Table, day: DayScores) -> str:
    said = tr("One attempt, until {when}.", when=when(table.origin.ends_at or 0, "t"))
    if len(table.seats) > 1:
        said += " " + tr("Your score is your lead over the best computer.")
    return (
        said
        if day.par is None
        else said + " " + tr("The hard computer made {score}.", score=margin_words(table.game, day.par))
    )


def _verdict(own: DayScore) -> str:
    """For someone who doesn't know the game's scores."""
    stars, outcome = f"{'★' * own.stars:☆<3}", tr("Won") if own.won else tr("Lost")
    if own.margin == 0 and not own.is_solitaire:
        outcome = tr("Tied")
    if own.par is None:
        return f"{stars} {outcome}."
    gap, said = (
        own.margin - own.par,
        tr("{outcome}, doing **just as well** as the hard computer.", outcome=outcome),
    )
    if gap > 0:
        said = trn(
            "{outcome}, doing **{count} point better** than the hard computer.",
            "{outcome}, doing **{count} points better** than the hard computer.",
            gap,
            outcome=outcome,
        )
    elif gap < 0:
        said = trn(
            "{outcome}, doing **{count} point worse** than the hard computer.",
            "{outcome}, doing **{count} points worse** than the hard computer.",
            -gap,
            outcome=outcome,
        )
    return f"{stars} {said}"


def _streak(day: DayScores) -> str:
    return trn("🔥 {count} day in a row.", "🔥 {count} days in a row.", day.streak) if day.streak > 1 else ""


def _score(score: DayScore) -> str:
    """Against the hard computer, once it has played."""
    words = margin_words(score.game, score.margin) if score.par is None else signed(score.margin - score.par)
    return tr("{score} (lost)", score=words) if score.is_lost_solitaire else words


def _share_button(table: Table) -> Button:
    return Button(tr("Share"), control("share", table.id), "primary")


def _week_button(table: Table) -> Button:
    return Button(tr("The week"), control("week", table.id))


def deal_button(label: str, game: str = "") -> Button:
    """With no game, for whichever is featured when it is pressed."""
    return Button(label, control("deal", game) if game else control("deal"), "primary")


def coda(table: Table, own: DayScore, may_share: bool, is_tipped: bool) -> Coda:
    scores = table.origin.onward(table.id)
    buttons = [_share_button(table), scores._replace(style="secondary")] if may_share else [scores]
    return Coda(
        lines(_verdict(own), _HOW_TO_POST() if is_tipped else "").words, [*buttons, _week_button(table)]
    )


def daily_screen(table: Table, day: DayScores, now: float, server: str | None = None) -> Screen:
    """In a direct message, `server` names the one whose scores these are."""
    top = day.scores[:_TOP]
    places = [f"`{rank(each, day.scores):>2}` **{escaped(each.name)}** {_score(each)}" for each in top]
    if places and day.par is not None:
        places.insert(0, tr("-# Against the hard computer:"))
    own, ends, buttons = day.own, day_ends(day.day), []
    if own and any(each.game_id == table.id for each in day.scores):
        place, players = ordinal(rank(own, day.scores)), len(day.scores)
        here = tr("You are {place} of {players} in this server.", place=place, players=players)
        places.append(
            here
            if server is None
            else tr(
                "You are {place} of {players} in {server}.",
                place=place,
                players=players,
                server=escaped(server),
            )
        )
    elif own and server is not None:
        places.append(tr("To join a server's scores, type `/{command} daily` there.", command=table.game))
    if own and server is None and not day.is_shared:
        buttons.append(_share_button(table))
    if own:
        buttons.append(_week_button(table))
    if ends > now:
        both = tr("-# Your replay and the next deal come {when}.", when=when(ends))
        places.append(both if own else tr("-# The next deal comes {when}.", when=when(ends)))
        if day.yesterday:
            buttons.append(Button(tr("Yesterday's best"), control("beside", day.yesterday)))
    elif own:
        buttons.append(Button(tr("Beside the best"), control("beside", table.id)))
    if ends <= now:
        buttons.append(deal_button(tr("Play today's deal"), table.game))
    how = f"{_verdict(own)} {_streak(day)}".strip() if own else why_closed(table)
    return screen(
        lines(f"### {table.title_with_origin} · {_date(day.day)}", how), lines(*places), Row(buttons)
    )


def shared_day(own: DayScore, day: DayScores, name: str, squares: Sequence[str]) -> Screen:
    said = lines(
        tr(
            "**{name}** played the {game} daily deal of {date}.",
            name=escaped(name),
            game=GAMES[own.game].short_title,
            date=_date(own.day),
        ),
        f"{_verdict(own)} {_streak(day)}".strip(),
        *squares,
        tr("-# From start to end: 🟩 as good as the computer's move, 🟨 weaker, 🟥 a mistake."),
    )
    return screen(said, Row([deal_button(tr("Play today's deal"), own.game)]))


def week_screen(table: Table, monday: str, placings: Sequence[Placing], user: int) -> Screen:
    title, back = tr("### Daily deals · week of {date}", date=_date(monday)), table.origin.onward(table.id)
    if not placings:
        return say(f"{title}\n" + tr("Nobody here has finished one."), back)
    entries = [Entry(each.rank, each.name, each.username, each.figures) for each in placings[:_ON_BOARD]]
    own = [
        tr("You are {place}, with {total}.", place=ordinal(row.rank), total=row.total)
        for row in placings
        if row.user == user
    ]
    picture = standings([each() for each in COLUMNS], [Section("", entries)])
    return screen(Text(title), picture, lines(*own, f"-# {STARS}"), Row([back]))


def daily_post(today: str, played: Sequence[DayScore], best: Sequence[DayScore], is_final: bool) -> Screen:
    """Of the featured deals: who has played today's, with no score, and who did best in yesterday's."""
    game = GAMES[featured(today)]
    said = [
        labelled(f"### {_date(today)}", game.short_title),
        tr("Today's deal: the same cards for all, and one attempt."),
    ]
    if best:
        title, score = GAMES[best[0].game].short_title, _score(best[0])
        what = (
            tr("Yesterday's {game}", game=title) if is_final else tr("Yesterday's {game} so far", game=title)
        )
        figure = score if best[0].par is None else tr("{score} against the hard computer", score=score)
        said.append(honour(what, [each.name for each in best], figure))
    names = [escaped(short_name(each.name)) for each in sorted(played, key=lambda each: each.game_id)]
    if names:
        some = and_others(names, _NAMED - (len(names) > _NAMED))
        said.append(tr("Played so far: {names}.", names=some))
    said.append(tr("-# About ten minutes. The other games' deals are under their `daily` commands."))
    return say("\n".join(said), deal_button(tr("Play {game}", game=game.short_title), game.name))
