"""The screens of races, autojoin, the daily deal and the week's post, each at its fullest."""

from dataclasses import replace
from functools import partial

from bot.chat.parts import Button, control
from bot.features.autojoin import screens as autojoin
from bot.features.autojoin.model import Autojoin, Pause
from bot.features.daily import screens as daily
from bot.features.daily.model import DailyDeal, score_of, star_table
from bot.features.daily.service import DayScores
from bot.features.races import screens as races
from bot.features.races.model import MOST, Attempt, Race, Racer
from bot.features.weekly.model import Showing
from bot.features.weekly.screens import week_post
from bot.play.model import attempts, lobby, results
from bot.play.model.pace import Pace
from bot.play.model.seat import Invitation, Seat
from bot.play.model.table import Entry, MadeBy
from bot.play.screens.beside import beside_screen
from bot.play.screens.games import games_screen
from bot.play.screens.panel import Extras, panel_screen
from bot.play.screens.table import table_screen
from bot.slots import WeekNote
from render.language import lazy
from rules.registry import GAMES
from tests.bot import seeded

_NAMES = [*seeded.NAMES[:3], "Dev", "Eve", "Frank", "Gwen", "Hamid", "Isabella", "Jo Anne", "Kofi", "Lu"]
_DAY, _NOW = "2027-09-30", replace(seeded.NOW, offers={"keepplaying": lazy("Keep me playing")})


def _attempt(name, origin, seed, who):
    table = lobby.new_table(GAMES[name], guild=1, host=who + 1, channel=None, now=0)
    table = attempts.dealt(
        replace(table, id=who + 1), Seat(_NAMES[who], who + 1), origin, str(seed), "computers"
    )
    position = table.position
    while position.waiting:
        seat = max(position.waiting)
        luck = len(position.history) * (1 if seat else who + 1)
        position = position.play(seat, position.suggest(seat, "normal" if seat else "easy", luck))
    log = tuple(Entry(each.seat, each.move, MadeBy.PLAYER, 1) for each in position.history)
    return seeded.finished(table.edit_deal(log=log, position=position))


def _race_screens(name, seed):
    both = [_attempt(name, Attempt("1"), seed, who) for who in (0, 1)]
    racers = tuple(
        Racer(at + 1, each, "", at, None, False, 20 - at, at < 5, 0) for at, each in enumerate(_NAMES)
    )
    terms = {"guild": 1, "channel": 1, "game": name, "revision": 1, "hours": 24, "invite_only": False}
    race = Race(id=1, **terms, seed="", computer_seed="", par=12, ends_at=2e9, racers=racers)
    unfinished = [each._replace(margin=None, is_playing=each.user % 2) for each in racers[4 : MOST - 2]]
    guests = tuple(Invitation(each.user, each.name, 0) for each in racers[MOST - 2 :])
    running = replace(race, racers=(*racers[:4], *unfinished), invitations=guests)
    yield from (races.table_screen(running), races.so_far_screen(running), races.so_far_screen(race))
    yield races.result_screen(replace(race, is_over=True), both)
    yield beside_screen(
        *both, 6, True, lazy("This is **{name}**'s game, which won."), partial(control, "alongside")
    )
    yield panel_screen(both[0], 0, _NOW, (), Extras())
    wish = Autojoin(1, 1, name, 1, 3, 0, 0, paused_for=Pause.NO_CHANNEL)
    yield games_screen(
        [], [races.games_entry(running, 1, ""), autojoin.games_entry(wish, "")], 1, 0, False, None
    )
    for each in wish, wish._replace(paused_for=None), None:
        yield autojoin.autojoin_screen(GAMES[name], 1, each, 11, Pace.DAILY)


def _daily_screens(name, seed):
    table = _attempt(name, DailyDeal(_DAY), seed, 1)
    own = score_of(table, _DAY, 12)
    scores = [
        own._replace(user=at + 1, game_id=at + 1, name=each, margin=20 - at) for at, each in enumerate(_NAMES)
    ]
    day = DayScores(1, _DAY, 12, scores, own, 12, 1, False)
    yield panel_screen(table, 0, _NOW, (), Extras(coda=daily.coda(table, own, True, True)))
    yield daily.daily_screen(table, day, 0)
    yield daily.shared_day(own, day, own.name, ["🟩🟨🟥🟩🟩"] * 5)
    yield daily.week_screen(table, _DAY, star_table([scores]), 2)
    yield daily.daily_post(_DAY, scores, scores[:2], False)


def _week_screens(name, seed):
    notes = [WeekNote("40 daily deals", button=daily.deal_button("Today's deal")), WeekNote("3 races")]
    notes.append(
        WeekNote(
            line="🏆 Thricewise league: led by **Carol Ann**, 12 games to go.",
            button=Button("Join the league", "d1 enter"),
        )
    )
    for players in 2, 3:
        table = seeded.ended(name, players, seed)
        rated = tuple(
            each._replace(rating_before=1000, rating_after=1020 - 20 * each.place // 2)
            for each in table.results
        )
        if players == 2:  # as autojoin seats them
            yield table_screen(replace(table, results=rated), _NOW)
        week = [
            Showing(
                1,
                name,
                at,
                at,
                each.score,
                each.place,
                True,
                results.performance(table, at).best_play,
                20,
                at,
                _NAMES[at],
            )
            for at, each in enumerate(table.results)
        ]
        yield week_post(week, 0, notes, (max(week, key=lambda each: each.best_play), table))


def club_screens(name, seed=1):
    return [*_race_screens(name, seed), *_daily_screens(name, seed), *_week_screens(name, seed)]
