"""Plans, and the questions that end a slow turn."""

import pytest

from bot.play.model import plans, playing
from bot.play.model.table import Moment
from rules.registry import GAMES
from tests.bot import seeded
from tests.bot.seeded import NOW, table_at
from tests.bot.shortcuts import makers
from tests.bot.sim import MINUTE
from tests.rules.ziggurat_oracle import arranged, with_state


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
    panel = await server.tap(planner, panel, cell)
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
    assert f"As planned, you placed Ace 🌙 at {cell}" in (await server.panel(planner)).text
    assert "As you planned" in (await server.more(planner, "Log")).text


async def test_a_standing_defence_is_played_once_after_a_pause(server):
    await server.start("ziggurat", pace="live")
    attacker = server.awaited()[0]
    defender = next(person for person in server.people[:2] if person is not attacker)
    await server.tap(defender, await server.panel(defender), "Routine")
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
    await server.start("quincunx", at_once=False)
    [mover] = server.awaited()
    [planner] = set(server.people[:2]) - {mover}
    for person in (planner, mover):
        panel = await server.panel(person)
        for label in ("", "c2"):  # the first card, at c2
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


@pytest.mark.parametrize("is_skipped", [True, False])
@pytest.mark.parametrize("name", GAMES)
async def test_a_slow_visit_ends_with_one_question_for_each_board_and_no_confirm(server, name, is_skipped):
    await server.start(name)
    person = server.awaited()[0]
    panel, asked = await end_turn(server, person), []
    while "Skip" in panel.labels:
        assert "✏️" in panel.text and "Waiting for" in panel.text
        asked.append(panel.controls("skip")[0][1])
        panel = await server.tap(person, panel, "Skip" if is_skipped else "")
        while "Back" in panel.labels:
            assert not panel.controls("confirm")
            panel = await server.use(person, panel, panel.controls("step")[0])
    assert len(set(asked)) == len(asked) > 0
    assert "Skip" not in (await server.panel(person)).labels
    assert any(seat.plans for seat in (await server.stored(1)).seats) != is_skipped
    await server.wait(10 * MINUTE)
    assert "Skip" in (await server.panel(person)).labels or not is_skipped


async def test_someone_can_turn_the_questions_off_and_still_plan(server):
    await server.start("quincunx", at_once=False)
    [person] = server.awaited()
    await server.slash(person, "settings", plan_offers=False)
    panel = await server.move(person)
    assert "Skip" not in panel.labels and "Queue a play" in panel.labels


@pytest.mark.parametrize(("people", "options"), [(2, {"pace": "live"}), (1, {"computers": 1})])
async def test_nothing_is_asked_where_no_visit_would_be_saved(server, people, options):
    await server.start("quincunx", people, **options)
    mover = server.awaited()[0] if people > 1 else server.people[0]
    assert "Skip" not in (await server.move(mover)).labels


@pytest.mark.parametrize(
    ("name", "order"), [("ziggurat", "Routine"), ("centrifuge", "Auto-play"), ("quincunx", "Auto-move")]
)
async def test_the_usual_order_is_beside_the_first_question_only_and_leaves_it_open(server, name, order):
    await server.start(name, **({} if name == "ziggurat" else {"at_once": False}))
    [first] = server.awaited()
    [second] = set(server.people[:2]) - {first}
    panel = await server.panel(second)
    assert f"-# {order}: " in panel.text
    assert "Skip" in (await server.tap(second, panel, order)).labels
    assert [plan.standing for plan in (await server.stored(1)).seats[1].plans] == [True]
    await server.tap(first, await end_turn(server, first), "Skip")
    await server.wait(10 * MINUTE)
    assert f"{order}: " not in (await server.panel(first)).text


def test_a_queued_card_whose_cell_is_taken_goes_by_order_to_its_best_cell_on_its_own_board():
    table = table_at(next(seeded.positions("quincunx", 2, 1, {"at_once": True})))
    own, other = (table.position.view(seat, 1).hand[0] for seat in (0, 1))
    for words in ("plan elsewhere", f"plan place {own.code} c2"):
        table = answered(table, 0, words, board=1)
    table = answered(table, 1, f"place {other.code} c2", board=1)
    board = table.position.view(0, 1).board
    table = playing.settled(table, NOW)
    [placed], best = (
        table.position.history[-1].events,
        max(board.placing(0, own, cell).points for cell in board.open_cells),
    )
    assert (table.position.latest, placed.card, placed.points) == (1, own, best)
    assert "went to its best open cell" in seeded.panel(table, 0, board=1).text


def test_no_queue_is_accepted_that_its_own_attacks_or_orders_would_drop():
    position = arranged(["orange5", "red6"], ["", "1S 2SY 3SK"])
    second = "plan queue attack 2SY 0.1"
    table = answered(table_at(position), 1, "plan queue attack 1S 0.1")
    assert second not in plans.allowed(table, 1, 0), "there is no orange to make change with"

    board = position.state.board._replace(scrapyard=(("orange", "green"),) * 3)
    table = table_at(with_state(position, position.state._replace(board=board)))
    for words in ("plan colour green", "plan queue attack 1S 0.1", second):
        table = answered(table, 1, words)
    table = answered(table, 0, "draw")
    for minutes in range(4):
        table = playing.settled(table, Moment(NOW.now + 60 * minutes, NOW.settings))
    assert [entry.move for entry in table.log[1:3]] == ["attack 1S 0.1", "change orange"]
    assert not table.seats[1].dropped and second in [plan.words for plan in table.seats[1].plans]


async def test_a_plan_is_drawn_in_its_owners_picture_and_a_fallback_is_played_when_the_cell_is_taken(server):
    await server.start("quincunx", at_once=False)
    [mover] = server.awaited()
    [planner] = set(server.people[:2]) - {mover}
    panel = await server.panel(planner)
    pictures = [(await server.picture(panel)).tobytes()]
    for labels in (("", "c2"), ("Fallback", "", "d4")):
        for label in labels:
            panel = await server.tap(planner, panel, label)
        pictures.append((await server.picture(panel)).tobytes())
    assert len(set(pictures)) == 3 and "You have 2 plans" in panel.text and "Skip" not in panel.labels
    panel = await server.panel(mover)
    for label in ("", "c2"):
        panel = await server.tap(mover, panel, label)
    table = await server.stored(1)
    assert table.log[1].by == "plan" and table.log[1].move.endswith("d4")
    said = (await server.panel(planner)).text
    assert "at d4" in said and "your fallback took its place" in said and not table.seats[1].plans


async def test_queued_turns_are_played_in_order_each_after_a_pause(server):
    await server.start("ziggurat")
    [mover] = server.awaited()
    [planner] = set(server.people[:2]) - {mover}
    panel = await server.tap(planner, await server.panel(planner), "Skip")
    for label in ("Set my defence", "Take every hit", "Routine"):
        panel = await server.tap(planner, panel, label)
    while "Queue a turn" in panel.labels or "Back" in panel.labels:
        panel = await server.tap(planner, panel, "Queue a turn" if "Queue a turn" in panel.labels else "")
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
    assert [plan.words for plan in table.seats[1].plans] == ["plan queue attack 1K 0.2", "plan queue draw"]
