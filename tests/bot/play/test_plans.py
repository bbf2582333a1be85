"""Plans, and the questions that end a slow turn."""

import pytest

from bot.play.model import playing
from rules.registry import GAMES
from tests.bot import seeded
from tests.bot.seeded import NOW, buttons, table_at
from tests.bot.shortcuts import makers
from tests.rules.ziggurat_oracle import arranged


async def pencil(server, monkeypatch):
    """Whoever will place first picks and pencils in a cell. Returns both players, the panel and the cell."""
    monkeypatch.setattr("secrets.token_hex", lambda _: "2")
    await server.start()
    table = await server.stored(1)
    planner, other = sorted(
        server.people[:2], key=lambda p: table.position.view(table.people[p.id]).hand[0].value
    )
    panel = await server.move(planner)
    cell = panel.controls("step")[-2][0]  # before Change pick
    panel = await server.tap(planner, await server.tap(planner, panel, cell), "Confirm")
    assert "Planned: Place" in panel.text and "Planned" not in server.table().text
    return planner, other, panel, cell


async def test_a_plan_survives_a_restart_and_is_logged_as_an_ordinary_move(server, monkeypatch):
    planner, other, _, cell = await pencil(server, monkeypatch)
    await server.restart()
    await server.move(other)
    table = await server.stored(1)
    assert await makers(server) == ["player", "player", "plan"] and table.record().moves[2].endswith(cell)
    assert server.awaited() == [other] and "plan" not in server.table().text
    assert "planned" not in (await server.more(other, "Log")).text
    assert "Your plan was played" in (await server.panel(planner)).text
    assert "As you planned" in (await server.more(planner, "Log")).text


async def test_a_standing_defence_is_played_once_after_a_pause(server):
    await server.start("ziggurat", pace="live")
    attacker = server.awaited()[0]
    defender = next(person for person in server.people[:2] if person is not attacker)
    panel = await server.panel(defender)
    while "Planned" not in panel.text:
        panel = await server.use(defender, panel, panel.controls("step", "confirm")[0])
    table = await server.stored(1)
    attack = next(m for m in table.position.legal_moves(0) if m.startswith("attack") and "excuse" not in m)
    await server.restart()
    with server.as_bot():
        await server.tables.change(
            1, lambda t, now: playing.answer(t, attacker.id, playing.Decision(0, 0), attack, now)
        )
    await server.restart()
    await server.wait(2)
    assert await makers(server) == ["player"] and server.awaited() == [defender]
    await server.wait(11)
    assert (await makers(server))[:2] == ["player", "plan"]
    more = await server.tap(defender, server.table(), "More")
    assert "Planned" in more.text and "Withdraw plan" in more.labels


async def test_a_withdrawn_plan_is_not_played(server, monkeypatch):
    planner, other, panel, _ = await pencil(server, monkeypatch)
    assert "Planned" not in (await server.tap(planner, panel, "Withdraw plan")).text
    await server.move(other)
    assert server.awaited() == [planner]


async def test_only_its_owner_is_told_why_a_plan_was_dropped(server, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _: "2")
    await server.start("quincunx")
    [mover] = server.awaited()
    [planner] = set(server.people[:2]) - {mover}
    for person in (planner, mover):
        panel = await server.panel(person)
        for label in ("", "c…", "c2", "Confirm"):  # the first card, at c2
            panel = await server.tap(person, panel, label)
    await server.restart()
    assert "Your queued cell was taken" in (await server.panel(planner)).text
    assert "dropped" not in server.table().text + (await server.panel(mover)).text
    assert "dropped" not in (await server.move(planner)).text


async def end_turn(server, person):
    panel = await server.move(person)
    while person in server.awaited():
        panel = await server.move(person, panel=panel)
    return panel


@pytest.mark.parametrize("name", GAMES)
async def test_a_slow_turn_ends_with_a_plan_that_can_be_skipped(server, name):
    await server.start(name)
    person = server.awaited()[0]
    panel, skipped = await end_turn(server, person), []
    while "Skip" in panel.labels:
        assert "✏️" in panel.text and "Waiting for" in panel.text and panel.controls("step", "confirm")
        skipped.append(panel.text)
        panel = await server.tap(person, panel, "Skip")
    assert len(set(skipped)) == len(skipped) > 0
    await server.restart()
    assert (await server.panel(person)).text == panel.text
    assert not any(seat.plans for seat in (await server.stored(1)).seats)


@pytest.mark.parametrize(("people", "options"), [(2, {"pace": "live"}), (1, {"computers": 1})])
async def test_nothing_is_asked_where_no_visit_would_be_saved(server, people, options):
    await server.start("quincunx", people, **options)
    assert "Skip" not in (await server.move(server.awaited()[0])).labels


async def test_orders_for_defence_are_offered_once_and_the_queue_after_every_turn(server):
    await server.start("ziggurat")
    [first], asked = server.awaited(), []
    for _ in range(8):
        [person] = server.awaited()
        panel = await end_turn(server, person)
        while person is first and "Skip" in panel.labels:
            asked.append(panel.text)
            panel = await server.tap(person, panel, "Skip")
    assert sum("Defend without being asked?" in text for text in asked) == 1
    assert sum("Queue your next turn?" in text for text in asked) > 1


async def test_a_plan_is_drawn_in_its_owners_picture_and_a_fallback_is_played_when_the_cell_is_taken(server):
    await server.start("quincunx")
    [mover] = server.awaited()
    [planner] = set(server.people[:2]) - {mover}
    panel = await server.panel(planner)
    pictures = [(await server.picture(panel)).tobytes()]
    for cell in ("c2", "d4"):
        for label in ("", f"{cell[0]}…", cell, "Confirm"):
            panel = await server.tap(planner, panel, label)
        pictures.append((await server.picture(panel)).tobytes())
    assert len(set(pictures)) == 3 and "You have 2 plans" in panel.text and "Skip" not in panel.labels
    panel = await server.panel(mover)
    for label in ("", "c…", "c2", "Confirm"):
        panel = await server.tap(mover, panel, label)
    table = await server.stored(1)
    assert table.log[1].by == "plan" and table.log[1].move.endswith("d4")
    assert "dropped" not in (await server.panel(planner)).text and not table.seats[1].plans


async def test_queued_turns_are_played_in_order_each_after_a_pause(server):
    await server.start("ziggurat")
    [mover] = server.awaited()
    [planner] = set(server.people[:2]) - {mover}
    panel = await server.tap(planner, await server.panel(planner), "Take every hit")
    panel = await server.tap(planner, await server.tap(planner, panel, "Confirm"), "Same")
    while panel.controls("skip", "back"):
        panel = await server.use(planner, panel, panel.controls("step", "confirm")[0])
    queue = [plan.words for plan in (await server.stored(1)).seats[1].plans if not plan.standing]
    assert len(queue) > 2 and queue[-1] == "plan queue draw"
    while len(played := [e for e in (await server.stored(1)).log if f"plan queue {e.move}" in queue]) < 2:
        await (server.move(mover) if server.awaited() == [mover] else server.wait(50))
        assert server.env.now().hour == 0, "the queue was dropped"
    assert [f"plan queue {entry.move}" for entry in played] == queue[:2]
    assert all(entry.by == "plan" and 10 <= entry.seconds <= 51 for entry in played)


def answered(table, seat, words, board=0):
    decision = playing.Decision.current(table.position, seat, board)
    return playing.answer(table, table.seats[seat].user, decision, words, NOW)


def test_making_a_queued_attack_by_hand_leaves_the_rest_of_the_queue():
    table = table_at(arranged(["orange6 yellow6", "red6"], ["", "1S 1K"]))
    for words in ("plan queue attack 1S 0.1", "plan queue attack 1K 0.2"):
        table = answered(table, 1, words)
    table = answered(table, 0, "draw")
    assert "unless you move: Attack" in seeded.panel(table, 1).text
    table = answered(table, 1, "attack 1S 0.1")
    assert [plan.words for plan in table.seats[1].plans] == ["plan queue attack 1K 0.2"]


def test_a_standing_order_that_is_withdrawn_on_ones_own_turn_is_not_asked_for_again():
    table = answered(table_at(arranged(["red6", "red6"], ["", "1S"])), 0, "plan guard block")
    table = answered(playing.withdraw(table, table.seats[0].user, "guard"), 0, "draw")
    assert "Skip" in [button.label for button in buttons(seeded.panel(table, 0))]
    assert "Defend without" not in seeded.panel(table, 0).text
