"""Work in other processes, on the event loop that production runs."""

import asyncio
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from bot.runtime.pictures import PictureService
from bot.runtime.process_pool import JobFailed, ProcessPool
from bot.tuning import PRODUCTION
from tests.bot.shortcuts import finished
from tests.bot.sim import running
from tests.loopback.club import until

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and uvloop")


def in_production_loop(work):
    with asyncio.Runner(loop_factory=PRODUCTION.new_loop) as runner:
        assert sys.platform != "linux" or type(runner.get_loop()).__module__ == "uvloop"
        runner.run(work)


def is_running(pid):
    status = Path(f"/proc/{pid}/status")
    return status.exists() and "zombie" not in status.read_text()


def test_a_job_that_overruns_or_fails_is_stopped_and_the_next_one_works(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")

    async def work():
        pool = ProcessPool(timeout=2)
        first = await pool.run(os.getpid)
        with pytest.raises(JobFailed, match="TimeoutError"):
            await pool.run(time.sleep, 600)
        with pytest.raises(JobFailed, match=r"^ValueError$"):
            await pool.run(int, "5YK")
        assert await pool.run(os.getpid) not in (first, os.getpid())
        assert await pool.run(os.getenv, "DISCORD_TOKEN") is None
        await pool.stop()

    in_production_loop(work())


@needs_linux
@pytest.mark.parametrize("noticed", [True, False])
def test_a_drawing_process_that_died_while_idle_costs_no_picture(noticed):
    async def work():
        pictures = PictureService(in_process=True)
        [first] = await pictures.draw([os.getpid])
        os.kill(first, 9)
        if noticed:
            await until(lambda: not Path(f"/proc/{first}").exists())
        drawn = await pictures.draw([partial(bytes, b"picture"), os.getpid])
        assert drawn[0] == b"picture" and drawn[1] not in (first, os.getpid())
        await pictures.stop()

    in_production_loop(work())


@needs_linux
async def test_a_worker_does_not_rerun_the_main_script_or_outlive_a_killed_bot(tmp_path):
    (tmp_path / "unguarded.py").write_text(
        "import asyncio, os\n"
        "from bot.runtime.process_pool import ProcessPool\n"
        "print('started', flush=True)\n"
        "print(asyncio.run(ProcessPool(60).run(os.getpid)), flush=True)\n"
        "os.kill(os.getpid(), 9)\n"
    )
    env = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[3])}
    ran = subprocess.run(
        [sys.executable, tmp_path / "unguarded.py"], env=env, capture_output=True, timeout=60
    )
    started, worker = ran.stdout.decode().split()
    assert started == "started"
    await until(lambda: not is_running(worker))


@pytest.mark.real_waits
async def test_a_game_is_played_with_productions_defer_drawing_process_and_pulse(
    tmp_path, repeatable, caplog
):
    async with running(tmp_path / "games.db", PRODUCTION) as server:
        await server.start()
        await server.play_on(6)
        assert (await server.picture(await server.panel(server.people[0]))).width == 720
        assert len((await server.stored(1)).log) >= 6 and "drawing process failed" not in caplog.text


async def test_one_persons_jobs_make_another_wait_for_one_at_most_and_never_time_out_in_the_queue():
    pool, done = ProcessPool(timeout=60), []

    async def job(owner):
        await pool.run_for(owner, partial(time.sleep, 0.005))
        done.append(owner)

    await asyncio.gather(*(job("greedy") for _ in range(50)), job("other"))
    await pool.stop()
    assert done.index("other") == 1 and len(done) == 51


async def test_hard_moves_and_reviews_are_queued_by_person_and_a_review_a_move_at_a_time(server, monkeypatch):
    owners = []

    async def run_here(_, owner, job):
        owners.append(owner)
        return job()

    monkeypatch.setattr(ProcessPool, "run_for", run_here)
    ann, ben = server.people[:2]
    await server.start(people=[ben], level="hard")
    assert owners == [ben.id]
    table = await finished(server, ann, ben, moves=8)
    await server.tap_stale(ann, await server.slash(ann, "games"), f"d1 review {table.id}")
    assert set(owners[1:]) == {ann.id} and 4 <= len(owners[1:]) <= 8  # and a second look at the doubtful
