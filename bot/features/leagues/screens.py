"""A league's message, from sign-up to final standings, and the questions about it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.chat import parts
from bot.chat.parts import Button, Option, Row, Screen, Select, Text, control, lines, say, screen
from bot.features.leagues.model import FEWEST, SEASON, Correction, League, Listing, Stage
from bot.features.leagues.schedule import DIVISION
from bot.features.leagues.season import Season, empty_table
from bot.features.leagues.standings import AHEAD, LEVEL, Division, Fixture, Line, Showing, TieBreak
from bot.play.model.seat import Seat
from bot.play.model.table import Closed, Status
from bot.play.screens.lobby import choices_made, likely_seconds
from bot.play.screens.standings import standings
from bot.slots import WeekNote
from bot.text import duration, escaped, listed, short_name, shown_name, told_apart, when
from bot.times import DAY
from render.language import lazy, tr, trn
from render.standings import Entry, Section
from render.text import format_number
from rules.registry import GAMES

_DIVISIONS = 3  # in one picture
_CORRECTIONS = {
    Correction.VOIDED: lazy("a manager voided a result"),
    Correction.BARRED: lazy("a manager barred a player"),
    Correction.READMITTED: lazy("a manager readmitted a player"),
    Correction.RULES: lazy("titles now need games played, and barred players hold none"),
}
_TIE_BREAKS = {
    TieBreak.FORFEITS: lazy("fewer forfeits"),
    TieBreak.HEAD_TO_HEAD: lazy("points against those level with them"),
    TieBreak.LEAD: lazy("total lead in score"),
}


def called_off(league: League) -> str:
    if league.stage is Stage.TOO_FEW:
        return tr(
            "{season} didn't start, as fewer than {least} signed up.", season=league.in_words, least=FEWEST
        )
    return tr("{season} was cancelled by a server manager.", season=league.in_words)


def names_in(league: League) -> dict[int, str]:
    names = told_apart((each.name, each.username) for each in league.entrants)
    return {each.user: name for each, name in zip(league.entrants, names, strict=True)}


def standings_button(league: League) -> Button:
    return Button(tr("Standings"), control("league", league.id, 0), "primary")


def _name(game: str, season: int) -> str:
    return tr("{game} league · season {season}", game=GAMES[game].short_title, season=season)


def _title(league: League) -> str:
    return f"### {_name(league.game, league.season)}"


def _others(league: League, seasons: Sequence[Listing]) -> Select | None:
    """Around the one that is shown, so that any can be reached."""
    others = [each for each in seasons if each.id != league.id]
    first = max(sum(each.id > league.id for each in others) - parts.MAX_OPTIONS // 2, 0)
    near = others[first : first + parts.MAX_OPTIONS]
    options = [Option(_name(each.game, each.season), f"{each.id} 0") for each in near]
    return Select(tr("Other leagues and seasons"), control("league", "-"), options) if options else None


def _sign_up(league: League, seasons: Sequence[Listing]) -> Screen:
    setup = [tr("Tables of {players}", players=league.players), *choices_made(league.pace, league.options)]
    if league.repeats:
        setup.append(tr("every month, with promotion and relegation"))
    names = listed(escaped(short_name(name)) for name in names_in(league).values())
    buttons = [
        Button(tr("Join"), control("enter", league.id), "success"),
        Button(tr("Leave"), control("unenter", league.id)),
        Button(tr("Rules"), control("rules", league.game)),
        Button(tr("Start now"), control("kickoff", league.id)),
    ]
    aim = tr(
        "Play everyone in your division of up to {most}, within {days} days.",
        most=DIVISION,
        days=SEASON // DAY,
    )
    about = lines(_title(league), aim, f"-# {' · '.join(setup)}")
    who = (
        trn(
            "**{count} signed up:** {names}",
            "**{count} signed up:** {names}",
            len(league.entrants),
            names=names,
        )
        if names
        else tr("Nobody has signed up yet.")
    )
    state = lines(who, tr("It starts {when}.", when=when(league.starts_at)))
    return screen(about, state, Row(buttons), _others(league, seasons))


def opened_note(league: League) -> Screen:
    """For the manager."""
    seconds = likely_seconds(replace(empty_table(league), seats=(Seat(""),) * league.players)) or 0
    warning = tr(
        "⚠️ A game like this takes about {time}, so a computer may have to finish some on the last day. To "
        "choose a faster pace or a shorter game, use `/league cancel`.",
        time=duration(seconds),
    )
    posting = tr("I'm posting the sign-up here. Press **Join** on it to play too.")
    return screen(lines(posting, warning if seconds > SEASON * 2 / 3 else ""))


def _entry(line: Line, name: str, has_medals: bool, has_forfeits: bool) -> Entry:
    forfeits = [str(line.forfeits)] if has_forfeits else []
    figures = [f"{line.played}/{line.games}", *forfeits, str(line.points)]
    return Entry(line.rank, name, line.entrant.username, figures, has_medals and line.is_winner, line.is_out)


def _ties(division: Division, names: Mapping[int, str]) -> Iterator[str]:
    for line, below in pairwise(division):
        if line.tie_break:
            upper, lower = escaped(names[line.entrant.user]), escaped(names[below.entrant.user])
            measure = _TIE_BREAKS[line.tie_break]
            yield tr("-# {upper} is above {lower} on {measure}.", upper=upper, lower=lower, measure=measure)


def _won(names: Sequence[str]) -> str:
    if not names:
        return tr("Nobody is champion.")
    return (
        tr("🏆 {name} is the champion!", name=names[0])
        if len(names) == 1
        else tr("🏆 {names} share the title!", names=listed(names))
    )


def _state(found: Season) -> str:
    league, games = found.league, sum(game.counts for game in found.fixtures)
    if league.stage is Stage.FINISHED:
        return _won([f"**{escaped(names_in(league)[each.user])}**" for each in league.champions])
    if league.stage is Stage.CANCELLED:
        return tr("This season was cancelled by a server manager.")
    played = games - len(found.open_games())
    return tr(
        "{played} of {games} games played. The last day is {when}.",
        played=played,
        games=games,
        when=when(league.ends_at, "D"),
    )


def league_screen(found: Season, page: int = 0, seasons: Sequence[Listing] = ()) -> Screen:
    league, divisions = found.league, found.divisions
    if league.stage is Stage.SIGN_UP:
        return _sign_up(league, seasons)
    if not divisions:
        return say(called_off(league))
    page = min(page, (len(divisions) - 1) // _DIVISIONS)
    first, has_medals = page * _DIVISIONS, league.stage is not Stage.CANCELLED
    names, has_forfeits = names_in(league), any(line.forfeits for each in divisions for line in each)
    sections = []
    for number, division in enumerate(divisions[first : first + _DIVISIONS], first + 1):
        entries = [_entry(line, names[line.entrant.user], has_medals, has_forfeits) for line in division]
        sections.append(
            Section(tr("Division {number}", number=number) if len(divisions) > 1 else "", entries)
        )
    turns = parts.pager("league", (league.id,), page, len(divisions) > first + _DIVISIONS)
    buttons = [Button(tr("Results"), control("fixtures", league.id, first)), *turns.buttons]
    if league.is_open:
        buttons.insert(0, Button(tr("My games"), control("games", 0), "primary"))
        buttons.append(Button(tr("Withdraw"), control("retire", league.id)))
    picture = standings(
        [tr("Played"), tr("Forfeits"), tr("Points")] if has_forfeits else [tr("Played"), tr("Points")],
        sections,
    )
    corrected = (
        tr("-# Corrected, as {why}.", why=_CORRECTIONS[league.correction]) if league.correction else ""
    )
    scoring = tr(
        "-# {ahead} points for each player you finish ahead of, {level} for a tie.", ahead=AHEAD, level=LEVEL
    )
    said = lines(_state(found), *_ties(divisions[0][:2], names), corrected, scoring)
    return screen(Text(_title(league)), picture, said, Row(buttons), _others(league, seasons))


def _showing(game: Fixture, seat: Showing, name: str) -> str:
    if game.has_forfeited(seat):
        return tr("{name} forfeited", name=name)
    if game.status is not Status.FINISHED:
        return name
    if all(map(game.has_forfeited, game.rivals(seat))):
        return tr("**{name}** won", name=name)
    score = format_number(seat.score)
    return f"**{name}** {score}" if seat.place == 1 else f"{name} {score}"


def _game_line(game: Fixture, names: Mapping[int, str]) -> str:
    seats = sorted(game.seats, key=lambda seat: (game.has_forfeited(seat), seat.place))
    said = ", ".join(_showing(game, seat, escaped(short_name(names[seat.user]))) for seat in seats)
    if game.is_open:
        return f"- {said}: " + tr("being played")
    if game.counts:
        return f"- {said}"
    return f"- {said}: " + (tr("voided") if game.closed_for is Closed.VOIDED else tr("called off"))


def results_screen(found: Season, page: int) -> Screen:
    """One division's games, and what else decided its order."""
    league, divisions, names = found.league, found.divisions, names_in(found.league)
    if not divisions:
        return league_screen(found)
    division = divisions[page := min(page, len(divisions) - 1)]
    struck = listed(escaped(names[line.entrant.user]) for line in division if line.is_struck)
    turns = parts.pager("fixtures", (league.id,), page, page + 1 < len(divisions))
    title = (
        f"{_title(league)} · " + tr("division {number}", number=page + 1)
        if len(divisions) > 1
        else _title(league)
    )
    games = [_game_line(game, names) for game in found.games_of([line.entrant.user for line in division])]
    note = (
        tr("-# Nobody scores against {names}, who played under half of their games.", names=struck)
        if struck
        else ""
    )
    buttons = [*turns.buttons, standings_button(league)]
    return screen(lines(title, *games), lines(note, *_ties(division, names)), Row(buttons))


def ending(league: League, correction: Correction | None) -> str:
    if correction:
        return tr("{season} is corrected, as {why}.", season=league.in_words, why=_CORRECTIONS[correction])
    return tr("{season} is over.", season=league.in_words)


def champion_news(league: League) -> Screen:
    champions = _won(
        [f"<@{each.user}>" if each.user > 0 else shown_name(each.name) for each in league.champions]
    )
    return parts.plain(f"{ending(league, league.correction)} {champions}", Row([standings_button(league)]))


def start_question(league: League) -> Screen:
    words = tr(
        "**Start the {game} league now, with {number} players?** Nobody else can join after that. It would "
        "otherwise start {when}.",
        game=league.rules.short_title,
        number=len(league.entrants),
        when=when(league.starts_at),
    )
    return parts.are_you_sure(words, control("kickedoff", league.id), control("league", league.id, 0))


def withdraw_question(found: Season, user: int) -> Screen:
    league, games = found.league, len(found.open_games(user))
    question = tr("**Withdraw from the {game} league?**", game=league.rules.short_title)
    effect = trn(
        "You resign {count} unfinished game, and go to the bottom of your division.",
        "You resign {count} unfinished games, and go to the bottom of your division.",
        games,
    )
    words = " ".join(
        [question, effect, tr("If you have played under half of your games, none of them counts.")]
    )
    return parts.are_you_sure(words, control("retired", league.id), control("league", league.id, 0))


def cancel_question(found: Season) -> Screen:
    league, effect = found.league, tr("Those who signed up are told.")
    if league.stage is Stage.PLAYING:
        games = len(found.open_games())
        effect = trn(
            "That cancels {count} unfinished game, and nobody is champion.",
            "That cancels {count} unfinished games, and nobody is champion.",
            games,
        )
    buttons = [Button(tr("Cancel the league"), control("disbanded", league.id), "danger")]
    if league.repeats:
        buttons.append(Button(tr("Make this the last season"), control("lastseason", league.id)))
    buttons.append(Button(tr("Back"), control("league", league.id, 0)))
    return say(tr("**Cancel the {game} league?**", game=league.rules.short_title) + f" {effect}", *buttons)


def week_note(found: Season) -> WeekNote:
    league, names = found.league, names_in(found.league)
    game = league.rules.short_title
    if league.stage is Stage.SIGN_UP:
        join = Button(tr("Join the league"), control("enter", league.id), "success")
        return WeekNote(
            line=tr("🏆 {game} league: starts {when}.", game=game, when=when(league.starts_at)), button=join
        )
    tops = [line.entrant for division in found.divisions[:1] for line in division if line.is_winner]
    who = (
        f"**{escaped(short_name(names[tops[0].user]))}**"
        if len(tops) == 1
        else trn("{count} player", "{count} players", len(tops))
    )
    if league.stage is Stage.FINISHED:
        return WeekNote(line=tr("🏆 {game} league: won by {who}.", game=game, who=who) if tops else "")
    left = len(found.open_games())
    if tops:
        return WeekNote(
            line=trn(
                "🏆 {game} league: led by {who}, {count} game to go.",
                "🏆 {game} league: led by {who}, {count} games to go.",
                left,
                game=game,
                who=who,
            )
        )
    return WeekNote(
        line=trn(
            "🏆 {game} league: {count} game to go.", "🏆 {game} league: {count} games to go.", left, game=game
        )
    )
