"""Every game, at every player count and with every option, played to the end by taps, or partly so."""

from random import Random

import pytest

from bot.play.model import playing
from bot.play.screens.boards import step_controls
from rules import Record
from rules.registry import GAMES
from tests.bot.sim import MINUTE
from tests.cases import CASES, case_id, random_game, shortened


@pytest.mark.parametrize(
    "case", [case for case in CASES if case[1] > 1 and "at_once" not in case[2]], ids=case_id
)
async def test_a_whole_game_by_taps(server, case):
    name, players, options = case
    # People fill the plain game for up to three; anything else is tried by one person among computers.
    people = 1 if options or players > 3 else players
    if name == "ziggurat" and people > 2:  # hundreds of moves
        people = 1
    for person in server.people[:people] if options else server.people[1:people]:  # by the words alone
        await server.slash(person, "settings", text_only=True)
    game_id = await server.start(name, people, computers=players - people, **shortened(*case))
    # Most moves of the rest go unseen: test_contract.py shows that taps reach them.
    rng, ann, unseen = Random(1), server.people[0], 80 if name == "ziggurat" else 40
    if people == 1:
        while "Rematch" not in (result := await server.own_panel(ann)).labels:
            await server.take_turn(ann, result, rng)
            await server.wait(MINUTE)  # a computer leaves time for a call
            await server.move_unseen(game_id, rng, unseen)
    else:
        while (players > 2 or name == "ziggurat") and "Rematch" not in (
            await server.play_on(2, rng.random())
        ).labels:
            await server.move_unseen(game_id, rng, unseen)
        result = await server.play_on()
    table = await server.stored(game_id)
    assert "Rematch" in result.labels
    assert [each.score for each in table.results] == list(table.record().replay().scores)
    assert ("· rating" in result.text) == (people == players)
    assert len(server.messages()) == (people > 1)


@pytest.mark.parametrize(
    "case", [case for case in CASES if case[1] == 1 and "rounds" not in case[2]], ids=case_id
)
async def test_a_whole_solitaire_by_taps(server, case):
    ann, rng = server.people[0], Random(1)
    panel = await server.slash(ann, f"{case[0]} solitaire", **case[2])
    assert panel.private
    while "Rematch" not in panel.labels:
        panel = await server.move(ann, rng, panel)
    assert "Game over" in panel.text and server.messages() == []


@pytest.mark.parametrize("name", GAMES)
async def test_a_game_goes_on_across_a_restart_with_its_old_buttons(server, name):
    game_id = await server.start(name, 2, **shortened(name, 2, {}))
    await server.move_unseen(game_id, Random(1), min(7, len(random_game((name, 2, {}), 1)) // 4))
    person = server.awaited()[0]
    panel, before = await server.panel(person), await server.stored(game_id)
    await server.restart()
    assert (await server.stored(game_id)).log == before.log
    await server.move(person, panel=panel)
    assert len((await server.stored(game_id)).log) > len(before.log)
    if "Rematch" not in (await server.play_on(3)).labels:
        await server.resign(person)
    assert (await server.stored(game_id)).results


async def test_a_defence_is_answered_after_a_restart(server):
    game_id = await server.start("ziggurat", 2)
    for _ in range(200):
        if "answer the attack" in server.table().text:
            break
        await server.move(server.awaited()[0])
    defender = server.awaited()[0]
    panel, before = await server.panel(defender), await server.stored(game_id)
    assert "Will you block" in panel.text
    await server.restart()
    await server.move(defender, panel=panel)
    answer = (await server.stored(game_id)).record().moves[len(before.record().moves)]
    assert answer.split()[1] in ("defend", "take")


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
    assert server.messages() == []
