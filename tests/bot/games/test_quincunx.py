from io import BytesIO

import pytest
from PIL import Image

from bot.games.presenter import Scene
from bot.games.quincunx import PRESENTER
from bot.games.registry import presenter_for
from render.widgets import Look
from rules import Record
from rules.cards import BASIC_DECK
from tests.cases import random_game, stacked

_, NARRATOR, PROMPTS, PICTURES, *_ = PRESENTER
DEAL = "9MS 2MK 3MV 4VL 8VL  1M 1S 3SK 4MS 6MV 6SY 7ML 7SK 9VY NM  1V 1L 2SY 2VL 3LY 5ML 5SV 8MS 9LK NK"


def game(*moves, players=2, **options):
    return stacked("quincunx", players, moves, options, round_1=DEAL)


def scene(position, seat, hints=True):
    return Scene(position.view(seat), Look(("Ann", "Bo", "Cy", "Di")[: position.setup.players], hints))


def news(position):
    events = [event for played in position.history for event in played.events]
    return [NARRATOR.tell(scene(position, None), event) for event in events]


def test_a_play_is_itemised_before_and_after():
    position = game("0 place 7ML c2", "1 place 5ML b1")
    preview = PROMPTS.preview(scene(position, 0), "place 6MV c1")
    assert "**+23** (+3 beside the 7, straight c1–c3 +20, draw 1 beside the 5)" in preview
    assert "+3 beside the 7 as 6+7 = 13" in PROMPTS.preview(scene(position, 0), "place 6MV d2")
    assert news(position.play(0, "place 6MV c1"))[-1] == (
        "🔺 **Ann** placed 6 🌙🌊 at c1: **+23** (+3 beside the 7, straight c1–c3 +20, draw 1 beside the 5)."
    )


def test_cells_come_best_first_with_their_points():
    step = PROMPTS.step(scene(game(), 0), ("place", "9VY"), ["a3", "d1", "c2", "b1"])
    assert [(each.label, each.detail, each.featured) for each in step.choices] == [
        ("b1 +13", "", True),
        ("c2 +7", "", True),
        ("a3", "", False),
        ("d1", "draw 1", False),
    ]


@pytest.mark.parametrize(("hints", "options"), [(False, {}), (True, {"muggins": True})])
def test_no_points_are_shown_in_advance_without_hints_or_with_muggins(hints, options):
    seen = scene(game(**options), 0, hints)
    step = PROMPTS.step(seen, ("place", "9VY"), ["a3", "b1"])
    assert [each[:4] for each in step.choices] == [("a3", "a3", "", False), ("b1", "b1", "", False)]
    assert "+" not in str(PROMPTS.step(seen, ("place",), ["9VY", "NM"]))
    assert "13" not in PROMPTS.preview(seen, "place 9VY b1")
    for path in (("place", "9VY"), ("place", "9VY", "b1")):
        assert PICTURES.draw(seen, path) == PICTURES.draw(scene(game(), 0, False), path)
        assert PICTURES.draw(seen, path) != PICTURES.draw(scene(game(), 0), path)


def test_muggins_tells_the_true_total_only_once_it_is_settled():
    position = game("0 place 9VY c2", "0 announce 3", muggins=True)
    assert "7" not in " ".join([*news(position), NARRATOR.status(scene(position, 1))])
    assert PROMPTS.step(scene(position, 1), ("call", "9VY"), ["1", "2"]).number
    assert news(position.play(1, "call 9VY 7"))[-1] == (
        "Muggins! 🟦 **Bo** named the true total and takes **4**. "
        "9 🌊🐉 at c2 was worth **+7** (+7 beside the 8). 🔺 **Ann** scores 3."
    )
    assert "nobody took the other 4" in news(position.play(1, "place 1V a3"))[-2]


def test_the_panel_says_what_the_hand_would_cost():
    assert "cost **82** if the round ended now" in NARRATOR.private(scene(game(), 0))


def test_the_solitaire_counts_its_draws_and_warns_of_a_losing_play():
    assert "**4 more draws needed**" in NARRATOR.status(scene(game(players=1), 0))
    *_, before, lost = random_game(("quincunx", 1, {}), 0)
    assert "you would lose" in PROMPTS.preview(scene(before, 0), lost.history[-1].move)
    assert "is lost" in NARRATOR.verdict(scene(lost, 0))


def test_a_rounds_end_says_what_each_hand_cost():
    ended = random_game(("quincunx", 2, {}), 3)[20]
    placed, event = ended.history[-1].events
    assert PICTURES.interlude(scene(ended, 0), placed) is None
    paid = f"**Ann** pays **{event.costs[0]}** for"
    assert paid in PICTURES.interlude(scene(ended, 0), event).picture.words and paid in news(ended)[-1]


def test_a_tip_is_about_the_decision_in_hand():
    assert "Ace left in your hand costs 15" in PROMPTS.tip(scene(game(players=3), 0), ("place",))
    assert PROMPTS.tip(scene(game(), 0), ("place",)) == "", "ten cards leave no room"
    assert "ten less" in PROMPTS.tip(scene(game(), 0), ("place", "9VY"))
    last = random_game(("quincunx", 2, {}), 3)[19]
    assert "last cell is charged for at once" in PROMPTS.tip(scene(last, last.waiting[0]), ("place",))


def test_a_huge_hand_still_fits_a_phone():
    seen = scene(game(), 0)
    png = PICTURES.draw(Scene(seen.view._replace(hand=BASIC_DECK[:20]), seen.look))
    assert Image.open(BytesIO(png)).height < 1150


def test_muggins_says_how_long_a_call_is_open_and_when_one_missed():
    position = game("0 place 9VY c2", "0 announce 3", muggins=True)
    assert "Opponents may call until the next card is played." in NARRATOR.status(scene(position, 1))
    assert "🟦 **Bo** called muggins on 9 🌊🐉, but missed." in news(position.play(1, "call 9VY 8"))


@pytest.mark.parametrize(("revision", "is_confirmed"), [(1, False), (2, True)])
def test_only_a_typed_total_needs_confirm_and_only_where_too_much_has_a_penalty(revision, is_confirmed):
    position = Record("quincunx", 2, "test", options={"muggins": True}, revision=revision).replay()
    placing = position.legal_moves(0)[0]
    assert presenter_for(position.game) is PRESENTER
    assert not PROMPTS.is_costly_slip(scene(position, 0), placing, ())
    position = position.play(0, placing)
    assert PROMPTS.is_costly_slip(scene(position, 0), "announce 3", ()) is is_confirmed
