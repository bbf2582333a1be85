"""Real sockets, real time and real crashes. benchmarks/ has the long versions."""

import asyncio
import shutil
import sys
import time
from math import inf

import pytest

from bot.chat.client import login_pause
from tests.loopback.club import Sitting, club_at, until
from tests.loopback.discord_stand_in import TOKEN, Fault, guild_id, hidden_channel, text_of
from tests.loopback.kills import audit, check_nothing_confirmed_is_lost, keep_playing, kill_during_play
from tests.loopback.stock import stock

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and process limits")


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    path = tmp_path_factory.mktemp("stock") / "games.db"
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(stock(path, 16, guilds=16, played=range(5, 15), short=True))
    return path


@pytest.fixture
async def club(tmp_path, stocked):
    shutil.copy(stocked, tmp_path / "games.db")
    async with club_at(tmp_path / "games.db", guilds=16, latency=0.01) as club:
        yield club
        seeds = [seed for (seed,) in club.query("SELECT seed FROM games WHERE seed != ''")]
    assert not any(secret in club.log for secret in (TOKEN, "secret-", *seeds))


async def test_kills_lose_and_double_nothing(club):
    await kill_during_play(club, 2, at_once=4)
    assert (await audit(club))["confirmed moves"] > 0


async def test_the_audit_fails_on_a_lost_move_that_is_made_again_and_on_a_plan_never_stored(club):
    await club.start()
    await Sitting(club, 1).move()
    [move] = club.confirmed
    await until(club.is_caught_up)
    await audit(club)
    club.confirmed.append(move)  # as if the first had been lost, and the same choice made again
    with pytest.raises(AssertionError, match="made again"):
        await audit(club)
    club.confirmed[:] = [move._replace(moves=[*move.moves, (0, "pass")])]
    with pytest.raises(AssertionError, match="move was lost"):
        check_nothing_confirmed_is_lost(club)

    club.confirmed.clear()
    club.query("CREATE TRIGGER forgetful AFTER INSERT ON seats BEGIN UPDATE seats SET plans = '[]'; END")
    sitting = Sitting(club, 3, prefer="plan")  # Ziggurat, whose plans are offered on one's own turn
    while not any(each.steps[0] == "plan" for each in club.confirmed):
        assert await sitting.tap()
    with pytest.raises(AssertionError, match="plan was confirmed but not stored"):
        await audit(club)


def channel(club, game):
    return club.query("SELECT channel FROM games WHERE id = ?", game)[0][0]


async def test_each_fault_is_outlived_and_holds_up_no_other_game(club):
    passing = {1: 500, 2: 502, 3: 503, 4: 429, 5: "reset", 6: "lost"}
    lasting = {7: (404, 10003), 8: (403, 50013), 9: (403, 160005)}
    faults = {game: Fault(f"/channels/{channel(club, game)}/", kind) for game, kind in passing.items()}
    faults |= {
        game: Fault(f"/channels/{channel(club, game)}/", *how, times=99) for game, how in lasting.items()
    }
    faults[10] = Fault(f"/channels/{channel(club, 10)}/", "hang", times=inf)
    club.discord.faults += faults.values()
    club.discord.delete(11)
    await club.start()
    sittings = {game: Sitting(club, game) for game in range(1, 14)}
    await asyncio.gather(*(sittings[game].move() for game in range(1, 13)))
    await until(lambda: club.is_caught_up("id NOT IN (7, 8, 9, 10)"))
    assert all(faults[game].times == 0 for game in passing)
    assert club.query("SELECT id FROM games WHERE paused_at") == [(7,), (8,), (9,)]
    for game in lasting:  # once for the table, and once for each player's alert
        [(seats,)] = club.query("SELECT count(*) FROM seats WHERE game_id = ?", game)
        in_words = faults[game].code == 50013  # which may be about the picture alone
        assert 99 - faults[game].times <= seats + in_words, "a lasting fault was retried at once"

    # An alert arrives though its answer is lost, and is known by its nonce when it is sent again.
    club.discord.faults.append(lost := Fault(f"POST /channels/{channel(club, 14)}/", "lost", times=2))
    sitting = Sitting(club, 14)
    while lost.times:
        await sitting.move()
        await until(lambda: club.is_caught_up("id = 14"))

    # Answers to taps fail too, and then the gateway drops.
    club.discord.faults += [Fault("/interactions/", kind) for kind in (503, "reset", "lost")]
    await sittings[13].move()
    await club.discord.sockets[0].close(code=4000)
    await until(lambda: not club.discord.sockets[0].closed)
    await sittings[13].move()
    assert club.discord.counts["identify"] == 1

    # Whoever turns up in a channel that works again gets its table back.
    for game in (*lasting, 10):
        faults[game].times = 0
    for game in lasting:
        await Sitting(club, game).tap()
    await until(lambda: club.is_caught_up("id != 10"))
    assert await club.stop() == 0, "a request that hangs keeps the bot from stopping"
    await club.start()
    await until(club.is_caught_up)
    await club.stop()
    assert (await audit(club))["tables left behind"] == 0 and "ERROR" not in club.log


async def test_a_full_disk_a_second_process_a_backup_and_sigterm(club):
    import resource

    await club.start()
    status, said = await club.output("run")
    assert status == 1 and "Another decktet process" in said
    sitting, limit = Sitting(club, 1), resource.prlimit(club.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(club.process.pid, resource.RLIMIT_FSIZE, (1, limit[1]))
    answers = [text_of((await sitting.tap()).answer.result()) for _ in range(5)]
    assert any("couldn't save" in answer for answer in answers) and "Game 1: OperationalError" in club.log
    resource.prlimit(club.process.pid, resource.RLIMIT_FSIZE, limit)

    data = {
        "id": "1",
        "name": "thricewise",
        "type": 1,
        "options": [{"name": "start", "type": 1, "options": []}],
    }
    lobby = await (await club.discord.tap(guild_id(0), guild_id(0) + 5, 1, data)).answer
    assert "1 seated" in text_of(lobby)

    playing = [asyncio.create_task(keep_playing(each)) for each in (sitting, Sitting(club, 2))]
    assert (await club.output("backup", "copy.db"))[0] == 0
    await until(lambda: club.confirmed)
    assert await club.stop() == 0
    for task in playing:
        task.cancel()
    await club.start()
    await until(club.is_caught_up)
    await club.stop()
    await audit(club)


async def test_a_resume_adds_only_its_gap_and_the_hosts_clock_is_not_trusted(club):
    def fact(name):
        return club.query("SELECT value FROM facts WHERE name = ?", name)[0][0]

    async def reconnect(request):
        before, socket = fact("downtime"), club.discord.sockets[0]
        await socket.send_json(request)
        await until(lambda: club.discord.sockets[0] is not socket and fact("downtime") > before)
        return fact("downtime") - before

    await club.start(skew=365 * 86400)
    await Sitting(club, 1).move()
    await until(club.is_caught_up)
    [(latest,)] = club.query("SELECT max(deadline) FROM seats")
    assert latest < time.time() + 86400 + 3600 and "Set my clock by Discord's" in club.log
    assert await reconnect({"op": 7, "d": None}) < 30 and club.discord.counts["identify"] == 1
    assert await reconnect({"op": 9, "d": False}) > 60 and club.discord.counts["identify"] == 2


async def test_a_long_429_stops_one_clock_and_cloudflares_stops_them_all(club):
    def downtime():
        return club.query("SELECT value FROM facts WHERE name = 'downtime'")[0][0]

    await club.start()
    for event in ("CHANNEL_CREATE", "CHANNEL_UPDATE"):  # neither may drop the gateway
        hidden = hidden_channel(guild_id(0) + 50, 2) | {"guild_id": str(guild_id(0))}
        await club.discord.emit(club.discord.sockets[0], event, hidden)
    club.discord.faults.append(Fault(f"PATCH /channels/{channel(club, 1)}/", 429, seconds=280))
    await Sitting(club, 1).move()
    await until(lambda: club.query("SELECT id FROM games WHERE paused_at") == [(1,)])

    before = downtime()
    club.discord.faults.append(Fault("/interactions/", "blocked", seconds=1))
    await Sitting(club, 2).tap(patience=0)
    await until(lambda: downtime() > before + 0.5)
    await Sitting(club, 2).move()
    assert "Cloudflare" in club.log and "ERROR" not in club.log


async def test_cloudflares_block_is_named_and_no_new_process_asks_during_it(club):
    club.discord.faults.append(Fault("", "blocked", seconds=3000))
    first = await club.output("run")
    checked, _ = await asyncio.gather(club.output("doctor"), club.start(sign="Cloudflare"))
    for status, said in (first, checked):
        assert status == 1 and "Cloudflare" in said and "50 min" in said
        assert "network" not in said and "Traceback" not in said
    assert await club.stop() == 0 and club.discord.counts["requests"] == 1


async def test_the_token_is_checked_and_never_printed(club):
    (status, said), (refused, why), (sick, found) = await asyncio.gather(
        club.output("doctor"),
        club.output("run", token="not.the.token"),
        club.output("doctor", token="not.the.token"),
    )
    assert status == 0 and "client_id=100" in said and TOKEN not in said
    for code, words in ((refused, why), (sick, found)):
        assert (
            code == 1
            and "rejected the token" in words
            and "not.the.token" not in words
            and "Traceback" not in words
        )


async def test_it_shards_as_discord_says_and_waits_when_logins_run_low(club):
    club.discord.logins_left = 99
    await club.start(sign="logins are left")
    assert await club.stop() == 0 and club.discord.counts["identify"] == 0
    club.discord.logins_left, club.discord.shards = 1000, 2
    await club.start()
    await asyncio.gather(Sitting(club, 1).move(), Sitting(club, 2).move())
    assert set(club.discord.sockets) == {0, 1}


@pytest.mark.parametrize("shards", [1, 4])
def test_a_day_of_crashing_every_second_leaves_logins_to_spare(shards):
    left, now = 1000, 0
    while (now := now + 1 + login_pause(left, 1000, 86400 - now, shards)) < 86400:
        left -= shards
    assert 90 <= left < 500
