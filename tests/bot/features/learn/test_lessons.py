"""Taking a lesson, as a person would."""

from random import Random

import pytest

from bot.games.registry import presenter_for
from rules.registry import GAMES
from tests.bot.sim import direct_and_deferred


async def at_random(server, person, seen, rng):
    """To the end of a lesson. Returns every screen."""
    story = [seen]
    while "Play the computer" not in story[-1].labels:
        story.append(await server.use(person, story[-1], rng.choice(story[-1].controls())))
        assert len(story) < 130
    return story


@pytest.mark.parametrize("text_only", [False, True])
@pytest.mark.parametrize("name", GAMES)
async def test_whoever_taps_at_random_reaches_the_end_and_an_easy_game(server, name, text_only):
    ann = server.people[0]
    await server.slash(ann, "settings", text_only=text_only)
    story = await at_random(server, ann, await server.slash(ann, f"{name} learn"), Random(text_only))
    assert all(each.private and bool(each.pictures) != text_only for each in story)
    assert sum("✅" in each.text for each in story) == len(presenter_for(GAMES[name]).lesson)
    assert any("❌" in each.text for each in story)

    panel = await server.tap(ann, story[-1], "Play the computer")
    table = await server.stored(1)
    assert panel.controls("step", "confirm") and server.messages() == []
    assert [seat.level for seat in table.seats if seat.level] == ["easy"] * (2 if name == "centrifuge" else 1)
    assert table.terms.options == presenter_for(GAMES[name]).guide.easiest


@direct_and_deferred
async def test_a_wrong_choice_gets_a_reason_and_another_try_and_after_two_the_move(server):
    ann = server.people[0]
    seen = await server.slash(ann, "quincunx learn")
    seen = await server.tap(ann, seen, "b1")
    assert "❌ 6 + 3 = 9, and a low sum loses: **−9**." in seen.text and "🎓" in seen.text and seen.options
    seen = await server.tap(ann, seen, "b2")
    assert "❌ That isn't beside" in seen.text and seen.labels == ["Place 6 🍂🪢 at c2"]
    assert "✅ 6 + 8 = 14" in (await server.tap(ann, seen, "Place")).text


async def test_a_lesson_survives_a_restart_and_is_resumed_anywhere(server):
    ann, ben, *_ = server.people
    seen = await server.tap(ann, await server.slash(ann, "centrifuge learn"), "8")
    await server.restart()
    assert "Centrifuge 2/12" in (await server.tap(ann, seen, "Next")).text
    resumed = await server.direct(ann, "centrifuge learn")
    assert "Centrifuge 2/12" in resumed.text
    assert "Centrifuge 1/12" in (await server.tap(ann, resumed, "Start again")).text
    assert "Centrifuge 1/12" in (await server.slash(ben, "centrifuge learn")).text

    await server.tap(ann, await server.slash(ann, "forget-me"), "Confirm")
    assert server.sql("SELECT * FROM lessons") == []


async def test_help_a_lobbys_rules_and_a_newcomers_invitation_lead_to_the_lesson(server):
    ann, ben, *_ = server.people
    games = await server.tap(ann, await server.slash(ann, "help"), "Teach me")
    assert "Ziggurat 1/10" in (await server.tap(ann, games, "Ziggurat")).text
    lobby = await server.slash(ann, "thricewise start", opponent=ben)
    assert "Thricewise 1/11" in (await server.tap(ann, await server.tap(ann, lobby, "Rules"), "Learn")).text

    [invitation] = server.standing(ben)
    assert "Thricewise 1/11" in (await server.tap(ben, invitation, "Learn")).text
    await server.tap(ben, server.again(invitation), "Join")
    await server.play_out(1)
    await server.wait(7200)
    await server.slash(ann, "thricewise start", opponent=ben)
    await server.wait(120)
    assert "Join" in " ".join(server.standing(ben)[-1].labels)
    assert not any(label.startswith("Learn") for each in server.standing(ben) for label in each.labels)


@pytest.mark.parametrize("words", ["quincunx 99 0", "quincunx 0 7 place 9MS z9", "chess 0 0"])
async def test_a_control_that_fits_no_step_changes_nothing(server, words):
    ann = server.people[0]
    seen = await server.tap_stale(ann, await server.slash(ann, "quincunx learn"), f"d1 exercise {words}")
    assert "🎓" in seen.text or "I don't know that game" in seen.text
    assert server.sql("SELECT * FROM lessons") == []
