"""A shared result's squares, which must give nothing of the deal away."""

import re
from random import Random

import pytest

from bot.features.daily.model import DayScore
from bot.features.daily.screens import shared_day
from bot.features.daily.service import DayScores
from bot.features.daily.squares import rows_of
from bot.play.model.attempts import SETUPS
from bot.play.screens.turns import turns
from rules.review import Gap, Review, Verdict, choices
from tests.bot import seeded
from tests.bot.features.daily.test_daily import finish

SHARED = (
    r"\*\*Ann\*\* played the Quincunx daily deal of 1 January\.\n"
    r"[★☆]{3} (Won|Lost), doing \*\*\d+ points worse\*\* than the hard computer\.\n"
    r"([🟩🟨🟥]{1,6}\n)+-# From start to end: [^\d]*"
)


async def test_a_share_is_a_score_and_squares_that_agree_with_the_review(server):
    ann = server.people[0]
    server.sql("CREATE TRIGGER played AFTER INSERT ON days BEGIN UPDATE days SET par = 500; END")
    _, table = await finish(server, ann, "quincunx")
    shared = await server.tap(ann, await server.own_panel(ann), "Share")
    assert re.fullmatch(SHARED, shared.text) and not shared.pictures and not shared.private
    assert [each[1] for each in shared.controls()] == ["d1 deal quincunx"]
    squares, review = "".join(shared.text.splitlines()[2:-1]), server.core.reviews.cached(table, 0)
    assert len(squares) == len(review.verdicts)
    assert squares.count("🟥") == len(review.mistakes) > 0 and squares.count("🟩") == len(review.as_good) > 0
    assert "stays hidden" in (await server.tap_stale(ann, shared, "d1 review 1")).text


@pytest.mark.parametrize("name", SETUPS)
def test_squares_show_how_well_someone_chose_but_not_where_they_had_a_choice_or_what_it_was(name):
    players, options = SETUPS[name]
    table, rng = seeded.ended(name, players, 3, options), Random(1)
    made, when = choices(table.record(), 0), turns(table)

    def verdict(choice, cost):
        return Verdict(choice._replace(view=None, played="?"), "?", Gap(cost))

    plain = rows_of(when, Review([], []))
    assert 2 <= len(plain) <= 5 and set("".join(plain)) == {"🟩"} and max(map(len, plain)) <= 6
    assert rows_of(when, Review([verdict(each, 0) for each in rng.sample(made, 5)], [])) == plain
    weak, mistake = verdict(made[0], made[0].computer.costly / 2), verdict(made[-1], 99)
    marked = "".join(rows_of(when, Review([weak, verdict(made[1], 0), mistake], [mistake])))
    assert re.fullmatch("🟨🟩+🟥🟩?", marked) and len(marked) == len("".join(plain))


@pytest.mark.parametrize(
    ("game", "won", "said"),
    [("ziggurat", False, "★☆☆ Tied"), ("thricewise", True, "★★☆ Tied"), ("quincunx", False, "★☆☆ Lost")],
)
def test_a_game_that_ends_level_is_called_neither_won_nor_lost(game, won, said):
    own = DayScore(game, "2027-01-31", 1, 1, "Ann", "", 0, won, is_solitaire=game == "quincunx", par=3)
    day = DayScores(1, own.day, 3, [own], own, 1, None, False)
    assert f"{said}, doing **3 points worse**" in shared_day(own, day, "Ann", []).text
