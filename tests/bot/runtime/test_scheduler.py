"""No job is repeated without end."""

from bot.play.model import plans, playing
from tests.bot.shortcuts import ben_awaited, makers
from tests.bot.sim import DAY, HOUR, MINUTE


async def test_a_job_that_leaves_its_row_due_is_logged_and_backs_off(server, monkeypatch, caplog):
    await ben_awaited(server, pace="live")
    runs = []
    with monkeypatch.context() as patched:
        patched.setattr("bot.play.model.playing.overdue", lambda table, _: runs.append(1) or table)
        await server.wait(HOUR)
    assert "Due work (games.act_at), row 1: LeftItsRowDue" in caplog.text and 2 < len(runs) < 40
    caplog.clear()
    await server.wait(HOUR)
    assert "stand-in" in await makers(server)


async def test_a_plans_pause_on_one_board_may_run_past_the_deadline_on_another(server):
    await server.start("centrifuge", 3, at_once=True, hands=3)
    table = await server.stored(1)
    leader, planner = (
        next(each for each in server.people if each.id == seat.user) for seat in table.seats[:2]
    )
    panel = await server.tap_stale(planner, await server.panel(planner), "d1 board 1 0")
    while not (await server.stored(1)).seats[1].plans:
        panel = await server.use(planner, panel, panel.controls("step", "confirm")[0])
    await server.wait(DAY - 5)
    with server.as_bot():
        await server.tables.change(1, lambda table, moment: lead(table, leader.id, moment))
    wait = (await server.stored(1)).seats[1].wait
    assert wait.deadline < wait.move_at
    await server.wait(MINUTE)
    assert [entry.by for entry in (await server.stored(1)).log if entry.seat == 1][:2] == ["plan", "stand-in"]


def lead(table, user, moment):
    """A card after which the plan is played."""
    decision, moves = (
        playing.Decision.current(table.position, 0, 0),
        table.rules.legal_moves(table.position.view(0, 0)),
    )
    after = (playing.answer(table, user, decision, move, moment) for move in moves)
    return next(each for each in after if plans.due(each, 1))
