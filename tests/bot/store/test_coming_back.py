"""Leaderboards, stats, history, the daily deal, the lesson and forgetting."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace

from bot.features.ratings.rebuild import rebuild_standings
from bot.games.card_words import short
from bot.play.model import lobby, playing, starting
from bot.play.model.seat import Seat
from bot.play.screens.boards import step_controls
from rules import Record
from rules.registry import GAMES
from tests.bot.sim import DAY, Server


async def finished(server, winner, loser, game="thricewise", moves=22):
    """A quick game, made without taps: by default enough moves to count, and then the loser resigns."""
    seats = tuple(Seat(each.name, each.id, each.name) for each in (winner, loser))
    with server.as_bot():
        table = lobby.new_table(GAMES[game], guild=server.guild.id, host=winner.id, channel=None, now=0)
        table = await server.tables.create(starting.deal(replace(table, seats=seats)))

        def to_the_end(table, moment):
            while len(table.log) < moves:
                seat, position = table.waiting[0], table.position
                move = position.legal_moves(seat)[0]
                table = playing.answer(
                    table, seats[seat].user, playing.Decision(seat, position.decision(seat)), move, moment
                )
                table = playing.settled(table, moment)
            return playing.resign(table, loser.id)

        return await server.tables.change(table.id, to_the_end)


async def rows_changed_by_rebuilding(server):
    async with server.core.database.session() as session:
        return await rebuild_standings(session)


def dump(server):
    with closing(sqlite3.connect(server.database)) as connection:
        return "\n".join(connection.iterdump())


async def test_early_resignations_and_farming_move_no_rating(server):
    ann, ben = server.people[:2]
    await server.start()
    panel = await server.move(ben)
    for _ in range(6):
        panel = await server.move(ben, panel=await server.tap(ben, panel, "Change pick"))
    await server.resign(ben)
    assert "first moves" in server.table().text
    tables = [await finished(server, ann, ben) for _ in range(6)]
    assert [table.results[0].rating_after is not None for table in tables] == [True] * 5 + [False]
    assert "won 5/5" in (await server.slash(ann, "leaderboard")).rows[0]
    await server.wait(7 * DAY + 1)
    assert (await finished(server, ann, ben)).results[0].rating_after


async def test_stats(server):
    ann, ben = server.people[:2]
    for pair in ((ann, ben), (ann, ben), (ben, ann)):
        await finished(server, *pair)
    await server.start(people=[ben], computers=1, level="easy")
    await server.wait(90)
    await server.move(ben)
    await server.resign(ben)
    stats = await server.slash(ann, "stats", player=ben)
    assert (
        "- won 1 of 4" in stats.text and "easy: won 0 of 1" in stats.text and "best single play" in stats.text
    )
    assert "ahead 2 times, level 0 and behind 1" in stats.text and "Usual time to move" in stats.text
    assert stats.pictures[0].description.startswith("Rating chart. Thricewise: from 1000 to")
    assert "Head to head" not in (await server.slash(ben, "stats")).text


async def test_history_leads_to_replay_animation_and_export(server):
    ann, ben, cho = server.people[:3]
    for _ in range(10):
        await finished(server, ann, cho)
    await server.start(people=1, computers=1)
    await server.play_on()
    table = await server.stored(11)
    history = await server.slash(ben, "history", player=ann)
    assert (await server.tap(ben, history, "Next")).options == ["Thricewise 1"]
    game = await server.tap(ben, await server.slash(ben, "history", player=ann), "Thricewise 11")
    assert "didn't play" in (await server.tap(ben, game, "Review")).text

    assert game.labels == ["Replay", "Review", "Animation", "Export"] and server.table().labels == [
        "Rematch",
        "Try easy",
        "Replay",
        "Review",
    ]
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
    await finished(server, ann, ben)
    game = await server.tap(ann, await server.slash(ann, "history"), "Thricewise 1")
    answers = [await server.tap(ann, game, "Animation") for _ in range(5)]
    assert answers[3].pictures and "too many reviews and animations" in answers[4].text


async def test_the_solitaire_keeps_a_personal_best(server, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _: "1")
    ann, notes = server.people[0], []
    position = Record("quincunx", 1, "1").replay()
    while position.waiting:
        position = position.play(0, position.suggest(0, "hard", 1))
    for game_id in (1, 2):
        panel = await server.slash(ann, "quincunx solitaire")
        for played in position.history:
            if (table := await server.stored(game_id)).is_open:
                control = step_controls(table, playing.Decision.current(table.position, 0))
                panel = await server.tap_stale(ann, panel, control("confirm", played.move.split()))
        notes.append(panel.text)
    assert "new personal best" in notes[0] and f"personal best is {position.scores[0]}" in notes[1]
    again = await server.tap(ann, panel, "Rematch")
    assert again.private and "Your hand" in again.pictures[0].description
    assert "Play" in server.table().labels and not any(
        "Your hand" in seen.pictures[0].description for seen in server.messages()
    )


async def test_forget_me_leaves_no_trace_and_harms_nobody(server):
    ann, ben, cho = server.people[:3]
    await server.slash(ann, "settings", timezone="Asia/Tokyo")
    await finished(server, ben, ann)
    await finished(server, ann, cho)
    await server.start()
    before = (await server.slash(ben, "leaderboard")).rows[0]
    question = await server.slash(ann, "forget-me")
    assert str(ann.id) in dump(server)
    await server.tap(ann, question, "Confirm")
    assert not re.search(rf"{ann.id}|\bAnn\b|Tokyo", dump(server))
    table = server.messages()[0]
    words = (await server.tap(ben, await server.tap(ben, table, "More"), "In words")).text
    assert "Anonymous" in words and "Ann*" not in words and server.awaited(table) == [ben]
    assert await rows_changed_by_rebuilding(server) == 0
    board = await server.slash(ben, "leaderboard")
    assert board.rows == [before, "2. Cho: rating 979, won 0/1"] and "Ben" in before


async def test_nothing_of_one_server_shows_in_another(server):
    ann, ben = server.people[:2]
    await finished(server, ann, ben)
    await server.start()
    abroad = Server(server.env, server.database, "Elsewhere")
    visitor = abroad.guild.add_member(ann.user)
    for command in ("leaderboard", "stats", "history", "games"):
        seen = await abroad.slash(visitor, command)
        assert "Ben" not in seen.text and "Thricewise" not in seen.text and not seen.pictures
    for control in ("d1 past 1", "d1 play 2", "d1 post 2"):
        assert "no longer exists" in (await abroad.tap_stale(visitor, seen, control)).text


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(server):
    await finished(server, *server.people[:2])
    abroad = Server(server.env, server.database, "Elsewhere")
    await finished(abroad, *abroad.people[:2])
    with server.as_bot():
        server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
        server.env.backend.emit("GUILD_DELETE", {"id": str(abroad.guild.id), "unavailable": True})
    await server.wait(10 * DAY)
    with server.as_bot():
        await server.env.bot.on_shard_disconnect(0)
    await server.wait(25 * DAY)  # which don't count, as the bot may have been added again
    with server.as_bot():
        await server.env.bot.on_shard_resumed(0)
    await server.wait(20 * DAY - 60)
    assert str(server.guild.id) in dump(server)
    await server.wait(120)
    left = dump(server)
    assert str(server.guild.id) not in left and str(server.people[0].id) not in left
    assert str(abroad.people[0].id) in left
