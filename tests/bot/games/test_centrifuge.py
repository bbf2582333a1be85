"""What Centrifuge says and shows."""

from io import BytesIO

import pytest
from PIL import Image

from bot.games.centrifuge import PRESENTER
from bot.games.centrifuge.tricks import reason
from bot.games.presenter import Scene
from render.widgets import Look
from rules.cards import ACES, SUITS, in_order
from rules.centrifuge.tricks import PACK, Trick
from tests.cases import random_game, spread
from tests.rules.centrifuge_hands import cards, three

_, NARRATOR, PROMPTS, PICTURES, *_ = PRESENTER
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


def scene(position, seat, hints=True, names=NAMES):
    return Scene(position.view(seat), Look(names[: position.setup.players], hints))


@pytest.mark.parametrize(
    ("played", "said"),
    [
        ("5SV 4MS 2MK 8VL", "The total is −4, so the lowest rank wins."),
        ("2MK 7ML 7SK", "A total of 0 goes to nobody."),
        ("2MK 7VY 7ML", "The 7s tie, and only one shows Moons."),
        ("NM 2MK 2SY 9VY 8VL", "The 2s tie, and only one lacks Moons."),
        ("2MK 9LK 9VY 8MS 6MV", "The 9s tie, and none shows Moons but only one shows Knots."),
        ("2MK 3MV NS NV", "would win. But the Crowns tie, and none shows a led suit."),
        ("NM 2SY 2VL 9VY", "would win. But the 2s tie, and more than one lacks Moons."),
    ],
)
def test_the_reason_for_a_trick(played, said):
    assert reason(Trick(6, 0, cards(played))).endswith(said)


def test_the_table_explains_this_trick_and_the_last():
    position = three("0 play 2MK", "1 play NS", "2 play 7ML", "1 play 4VL", "2 play 9LK")
    status = NARRATOR.status(scene(position, None))
    assert "🌊 Waves add and 🍂 Leaves subtract" in status
    assert "**Bo** 4 🌊🍂 (0) · 💚 **Cy** 9 🍂🪢 (−9)" in status
    assert "**Bo** is taking it with 4 🌊🍂. The total is −9, so the lowest rank wins." in status
    assert "**Bo** took it with Crown ☀️. The total is +7, so the highest rank wins." in status


def test_a_preview_says_what_the_card_does_only_with_hints():
    position = three("0 play 3SK", "1 play 2SY")
    preview = PROMPTS.preview(scene(position, 2), "play 8MS")
    assert "At +10, you take the trick. It has **1 card** with Knots." in preview
    plain = scene(position, 2, hints=False)
    assert PROMPTS.preview(plain, "play 8MS") == "**Play 8 🌙☀️?**"
    assert PROMPTS.step(plain, ("play",), ["8MS"]).choices[0][1:3] == ("8 🌙☀️", "")
    assert PROMPTS.step(scene(position, 2), ("play",), ["8MS"]).choices[0][1:3] == ("8 🌙☀️", "+8, takes it")


@pytest.mark.parametrize("options", [{}, {"cancellation": True}, {"both_teams": True}])
def test_two_players_never_see_their_other_hand_or_its_ace(options):
    def everything(position, view):
        seen = Scene(view, Look(NAMES[:2]))
        moves = [*position.game.legal_moves(view), *position.rules.planner.offers(view)]
        previews = [PROMPTS.preview(seen, move) for move in moves]
        return NARRATOR.private(seen), PICTURES.alt(seen), previews, PICTURES.draw(seen)

    for position in random_game(("centrifuge", 2, options), 1)[4:12]:
        view = position.view(0)
        shown = view.shown
        other = next(each for each in view.holdings if each is not shown)
        ace = next(each for each in ACES if each not in (shown.ace, other.ace))
        changed = other._replace(ace=ace, cards=in_order(PACK[: len(other.cards)]))
        twin = view._replace(holdings=tuple(changed if each is other else each for each in view.holdings))
        assert everything(position, twin) == everything(position, view)
        assert f"Your {'right' if shown.position else 'left'} hand" in NARRATOR.private(scene(position, 0))


def hands_end(position, seen):
    return PICTURES.interlude(seen, position.history[-1].events[-1])


def test_a_hands_end_gives_each_score_and_secret_suit():
    *_, before, ended = random_game(("centrifuge", 3, {}), 1)[:31]
    assert hands_end(before, scene(before, None)) is None
    shown = hands_end(ended, scene(ended, None))
    score, suit = ended.scores[0], SUITS[ended.state.board.tally.aces[0].suits]
    assert (
        shown.title == "End of hand 1" and f"**Ann**: +{score} {suit} (total {score})" in shown.picture.words
    )


@pytest.mark.parametrize(("players", "options"), [(2, {"both_teams": True}), (3, {}), (6, {"teams": True})])
def test_long_names_fit_the_text_and_the_picture(players, options):
    positions = random_game(("centrifuge", players, {**options, "hands": 2}), 2)
    for position in [*spread(positions, 6), positions[30 if players > 2 else 28]]:
        seen = scene(position, 0, names=("W" * 32,) * 6)
        interlude = position.history and hands_end(position, seen)
        texts = NARRATOR.status(seen), NARRATOR.private(seen), interlude.picture.words if interlude else ""
        assert max(map(len, texts)) <= 1000
        assert len(PICTURES.alt(seen)) <= 1024
        for png in (PICTURES.draw(seen), *([interlude.picture.draw()] if interlude else ())):
            assert Image.open(BytesIO(png)).height <= 1130
