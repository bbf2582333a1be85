"""/history, and what it leads to."""

import json
from dataclasses import replace

from bot.games.card_words import short
from rules import Record
from tests.bot.shortcuts import finished


async def test_history_leads_to_replay_animation_and_export(server):
    ann, ben, cho = server.people[:3]
    for _ in range(10):
        await finished(server, ann, cho, moves=2)
    await server.start(people=1, computers=1)
    await server.play_out(11, "easy")
    table = await server.stored(11)
    await server.tap(ann, await server.own_panel(ann), "Share")
    history = await server.slash(ben, "history", player=ann)
    assert (await server.tap(ben, history, "Next")).options == ["Thricewise 1"]
    game = await server.tap(ben, await server.slash(ben, "history", player=ann), "Thricewise 11")
    assert "didn't play" in (await server.tap(ben, game, "Review")).text

    assert game.labels == ["Replay", "Review", "Animation", "Export"]
    export = await server.tap(ben, game, "Export")
    data = json.loads(await server.env.bot.http.get_from_cdn(export.files[0].media.url))
    assert Record.from_json(data).replay().scores == table.position.scores and "Ann" in data["names"]

    film = await server.picture(await server.tap(ben, game, "Animation"))
    assert film.format == "GIF" and film.n_frames > 30

    replay = await server.tap(ben, game, "Replay")
    opening = replace(table.record(), moves=()).replay()
    assert replay.private and all(
        short(card) in replay.text for seat in (0, 1) for card in opening.view(seat).hand
    )
    assert "Turn 1" in (await server.tap(ben, replay, "Next")).text and "Review" not in replay.labels


async def test_heavy_work_is_limited_for_each_person(server):
    ann, ben = server.people[:2]
    await finished(server, ann, ben, moves=2)
    game = await server.tap(ann, await server.slash(ann, "history"), "Thricewise 1")
    answers = [await server.tap(ann, game, "Animation") for _ in range(5)]
    assert answers[3].pictures and "too many reviews and animations" in answers[4].text
