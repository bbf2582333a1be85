"""The next step after a game alone."""

from random import Random

from tests.bot.features.learn.test_lessons import at_random


async def finish(server, person, panel, wins, is_tied=False):
    """The newest game. Nobody can be sure of beating a computer, so the result is put right afterwards."""
    [(game_id,)] = server.sql("SELECT max(id) FROM games")
    await server.move_unseen(game_id, Random(1), moves=1)
    await server.tap(
        person,
        await server.tap(person, await server.tap(person, server.again(panel), "More"), "Resign"),
        "Confirm",
    )
    server.sql(
        "UPDATE results SET won = ?, took_part = 1, resigned = 0 WHERE game_id = ? AND user", wins, game_id
    )
    server.sql("UPDATE results SET won = ? WHERE game_id = ? AND user IS NULL", is_tied or not wins, game_id)
    return await server.tap_stale(person, panel, f"d1 play {game_id}")


async def ladder(server, person):
    [line] = [each for each in (await server.slash(person, "stats")).text.splitlines() if "ladder" in each]
    return line


async def test_each_result_offers_the_next_rung_and_stats_shows_how_far_up_one_is(server):
    ann, ben, *_ = server.people
    panel = await server.tap(ann, await server.slash(ann, "thricewise start"), "Play the computer")
    result = await finish(server, ann, panel, wins=False)
    assert result.labels == ["Take the lesson", "Rematch", "Replay", "Review", "Share"]
    assert "ladder 0 of 5: start with `/thricewise learn`" in await ladder(server, ann)

    *_, end = await at_random(server, ann, await server.tap(ann, result, "Take the lesson"), Random(1))
    assert "ladder 1 of 5: took the lesson; next, easy" in await ladder(server, ann)
    result = await finish(server, ann, await server.tap(ann, end, "Play the computer"), wins=False)
    assert "Rematch" not in result.labels  # which would be the same game
    for level in "easy", "normal", "strong", "hard":
        assert result.labels[0] == f"Play {level}"
        panel = await server.tap(ann, result, f"Play {level}")
        assert server.sql("SELECT level FROM seats WHERE level > '' ORDER BY game_id DESC")[0] == (level,)
        result = await finish(server, ann, panel, wins=True)
        assert f"beat {level}" in await ladder(server, ann)
    assert "ladder" not in (await server.slash(ben, "stats", player=ann)).text

    asked = await server.tap(ann, result, "Challenge a person")
    await ann.select(asked.message, [ben], custom_id=asked.people_selects[0].custom_id)
    assert "Ben is invited" in server.table().text


async def test_a_shared_first_place_beats_nobody(server):
    ann = server.people[0]
    panel = await server.tap(ann, await server.slash(ann, "thricewise start"), "Play the computer")
    await finish(server, ann, panel, wins=True, is_tied=True)
    assert "ladder 0 of 5" in await ladder(server, ann)
