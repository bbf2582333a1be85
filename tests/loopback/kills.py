"""Killing the bot during play, and checking what is left."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

from bot.screens.parts import Text
from bot.screens.table import table_screen
from bot.store import standings
from bot.store.database import Database
from bot.tables.keeper import Keeper
from bot.wording.registry import WORDINGS
from tests.loopback.club import Sitting, until
from tests.loopback.discord_stand_in import text_of


async def keep_playing(sitting):
    with suppress(ConnectionError):
        for _ in range(1000):
            if not await sitting.tap():
                await asyncio.sleep(0.05)


def _has_confirmed(club, count):
    return len(club.confirmed) >= count


async def kill_during_play(club, kills, at_once=6):
    rng, sittings = Random(1), {}
    for number in range(kills):
        await club.start()
        games = [
            game for (game,) in club.query("SELECT id FROM games WHERE status = 'playing' LIMIT ?", at_once)
        ]
        tasks = [asyncio.create_task(keep_playing(sittings.setdefault(g, Sitting(club, g)))) for g in games]
        if number % 3 != 1:  # every third kill may come while the bot is still catching up
            await until(partial(_has_confirmed, club, len(club.confirmed) + 1))
        await asyncio.sleep(rng.uniform(0, 0.8))
        await club.stop(kill=True)
        for task in tasks:
            task.cancel()
        failures = await asyncio.gather(*tasks, return_exceptions=True)
        assert not [each for each in failures if isinstance(each, Exception)]
    await club.start()
    await until(club.is_caught_up, 60)
    assert await club.stop() == 0


def _plans_among(confirmed, table):
    """Confirm also sets plans, which are no moves."""
    wanted, wording = {each[1:3] for each in confirmed if each[0] == table.id}, WORDINGS[table.game]
    return {
        (table.id, seat, decision, wording.steps(position.view(seat), words))
        for position in table.record().positions()
        for seat, decision in wanted.intersection(enumerate(position.decisions))
        for words in position.rules.planner.offers(position.view(seat))
    }


async def audit(club):
    """Check the database against what was tapped and what the channels show. Returns some counts."""
    assert club.query("PRAGMA integrity_check") == [("ok",)] and club.query("PRAGMA foreign_key_check") == []
    database, made, counts = Database(club.database), {}, Counter()
    plans = set()
    await database.open()
    try:
        keeper = Keeper(database, time.time)
        for game in sorted({decision[0] for decision in club.sent}):
            table = await keeper.get(game)
            for position, entry in zip(table.record().positions(), table.log, strict=False):
                if entry.by == "player" and len(position.history) >= club.stocked.get(game, 0):
                    steps = WORDINGS[table.game].steps(position.view(entry.seat), entry.move)
                    made[game, entry.seat, position.decisions[entry.seat]] = steps
            plans |= _plans_among(club.confirmed, table)
            if len(table.log) > club.stocked.get(game, 0):
                shown = text_of(club.discord.messages[table.posting.message])
                parts = table_screen(table, await keeper.moment(table)).parts
                wanted = [part.words for part in parts if isinstance(part, Text) and "<t:" not in part.words]
                assert all(words in shown for words in wanted), f"the table of game {game} is behind"
            counts["finished games"] += table.status == "finished"
            assert len(table.results) == (len(table.seats) if table.status == "finished" else 0)
        async with database.session() as session:
            assert await standings.rebuild(session) == 0, "a result was rated twice, or not at all"
    finally:
        await database.close()
    confirmed = club.confirmed - plans
    lost = [(each, made.get(each[:3])) for each in confirmed if made.get(each[:3]) != each[3]]
    assert not lost, f"confirmed, and then what was stored: {lost}"
    assert made.keys() <= club.sent, "a move was made that nobody tapped"
    current = {message for (message,) in club.query("SELECT message FROM games")}
    counts["tables left behind"] = sum(
        n not in current and bool(m["components"]) for n, m in club.discord.messages.items()
    )
    return {"moves": len(made), "confirmed": len(confirmed), **counts}
