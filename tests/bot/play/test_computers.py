"""Computers at the table."""

import os
import re
from functools import partial
from random import Random

import pytest

from bot.cli import main
from bot.features.review.replay import export_screen
from rules.registry import GAMES
from tests.bot.shortcuts import moves
from tests.bot.sim import HOUR


async def test_with_three_a_computer_takes_the_seat_and_the_leaver_ranks_last(server):
    await server.start(people=3)
    ann = server.people[0]
    await server.resign(ann)
    assert "You resigned" in (await server.panel(ann)).text
    await server.play_out(1, "easy")
    table = await server.stored(1)
    result = table.results[table.names.index("Ann")]
    # The greedy computer outscores someone who plays as easy does, and still she is last.
    assert result.score > min(each.score for each in table.results)
    assert (result.place, result.won) == (3, False) and result.rating_after < result.rating_before


async def test_hard_computers_move_from_another_process_as_one_update(server):
    await server.start(people=1, computers=3, level="hard")
    ann = server.people[0]
    assert len(await moves(server)) == 3
    panel = await server.own_panel(ann)
    for _ in range(2):
        requests = len(server.env.http_requests)
        await server.move(ann, panel=server.again(panel))
        assert [r.method for r in server.env.http_requests[requests:] if "/webhooks/" in r.path] in (
            [],
            ["PATCH"],
        )
    assert len(await moves(server)) > 6
    assert server.again(panel).controls("step")
    await server.wait(HOUR)
    assert server.pings() == []


async def test_when_the_search_process_dies_the_normal_move_is_played(server, caplog, monkeypatch):
    await server.start(people=1, computers=1, level="hard")
    pool = server.core.search_pool
    crash = partial(pool.run, os._exit, 1)
    with monkeypatch.context() as once:
        once.setattr(pool, "run", lambda *_: once.undo() or crash())
        for _ in range(6):
            await server.move(server.people[0])
    assert caplog.text.count("the search failed") == 1
    assert (await server.own_panel(server.people[0])).controls("step")


@pytest.mark.parametrize("level", ["normal", "strong", "hard"])
async def test_a_person_may_call_a_computer_that_another_computer_follows(server, level, monkeypatch):
    async def no_search(_, position, seat, level, owner):
        return position.suggest(seat, "normal", 1)

    monkeypatch.setattr("bot.play.service.moves.searched_move", no_search)
    ann = server.people[0]
    await server.start("quincunx", 1, computers=2, muggins=True, level=level)

    async def after_her_turn():
        panel = await server.own_panel(ann)
        while "Pass" not in panel.labels:
            panel = server.again(await server.move(ann, panel=panel))
        return panel, await server.stored(1)

    panel, table = await after_her_turn()
    assert table.log[-1].by == "computer" and table.seats[table.waiting[0]].level
    await server.wait(50)
    panel = await server.tap(ann, panel, "Call muggins")
    await server.wait(50)
    true_total = table.position.state.board.revealed().points
    await server.fill(ann, panel, "The true total", str(true_total))
    assert (await server.stored(1)).position.history[len(table.log)].events[0].caller == table.people[ann.id]

    panel, table = await after_her_turn()
    await server.tap(ann, panel, "Pass")
    assert (await server.stored(1)).waiting == (table.people[ann.id],) and (await server.stored(1)).log[
        len(table.log)
    ].by == "computer"
    await after_her_turn()
    await server.wait(61)
    assert (await server.stored(1)).waiting == (table.people[ann.id],)


@pytest.mark.parametrize("name", GAMES)
async def test_resigning_against_several_computers_is_a_loss(server, name, tmp_path, capsys):
    ann = server.people[0]
    await server.start(name, people=1, computers=2)
    await server.move_unseen(1, Random(1), 3)
    question = await server.tap(ann, await server.tap(ann, await server.own_panel(ann), "More"), "Resign")
    assert "The game ends, and you lose it" in question.text
    result = await server.tap(ann, question, "Confirm")
    assert re.search(r"3rd . \*\*Ann\*\* .* resigned", result.text) and "🏆" in result.text
    assert ", resigned" in (await server.slash(ann, "history")).text
    assert "won 0 of 1" in (await server.slash(ann, "stats")).text
    (record := tmp_path / "game.json").write_bytes(export_screen(await server.stored(1)).parts[-1].content)
    assert main(["replay", str(record)]) == 0 and "resigned.\nGame over. Won by" in capsys.readouterr().out
