"""Killing the bot during play, and checking what is left."""

import asyncio
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

from bot.chat.parts import Text
from bot.features.ratings.rebuild import rebuild_standings
from bot.games.registry import presenter_for
from bot.play.model.playing import Decision
from bot.play.screens.boards import digest
from bot.play.screens.table import table_screen
from bot.store.database import Database
from tests.loopback.club import Sitting, until
from tests.loopback.discord_stand_in import text_of
from tests.loopback.newcomers import Newcomers
from tests.loopback.stock import tables_of


async def keep_playing(sitting):
    with suppress(ConnectionError):
        for _ in range(1000):
            if not await sitting.tap():
                await asyncio.sleep(0.05)


def _has_confirmed(club, count):
    return len(club.confirmed) >= count


async def kill_during_play(club, kills, at_once=6, seed=1):
    """Returns some counts of what newcomers did meanwhile, which it has checked."""
    rng, sittings, newcomers = Random(seed), {}, Newcomers(club)
    for number in range(kills):
        newcomers.hurry(rng.uniform(0, 3))
        await club.start()
        sql = "SELECT id FROM games WHERE status = 'playing' AND host AND origin IS NULL LIMIT ?"
        games = [game for (game,) in club.query(sql, at_once)]
        tasks = [asyncio.create_task(keep_playing(sittings.setdefault(g, Sitting(club, g)))) for g in games]
        tasks.append(asyncio.create_task(newcomers.keep_going()))
        if number % 3 != 1:  # every third kill may come while the bot is still catching up
            await until(partial(_has_confirmed, club, len(club.confirmed) + 1))
        await asyncio.sleep(rng.uniform(0, 0.8))
        await club.stop(kill=True)
        for task in tasks:
            task.cancel()
        failures = await asyncio.gather(*tasks, return_exceptions=True)
        assert not [each for each in failures if isinstance(each, Exception)]
        check_nothing_confirmed_is_lost(club)
    await club.start()
    await until(lambda: club.is_caught_up() and newcomers.is_caught_up(), 120)
    assert await club.stop() == 0
    return newcomers.audit()


def _digest(table, position, seat):
    return digest(table.edit_deal(position=position), Decision.current(position, seat))


def _check_confirmed(table, confirmed):
    """Each was in the database when it was confirmed, and is still there. Returns how many were moves."""
    positions, steps = list(table.record().positions()), presenter_for(table.rules).prompts.steps
    log, answered = [(entry.seat, entry.move) for entry in table.log], set()
    for each in confirmed:
        assert log[: len(each.moves)] == each.moves, f"a move was lost or replaced after {each}"
        asked = [
            position
            for position in positions[: len(each.moves) + 1]
            if _digest(table, position, each.seat) == each.decision
        ]
        assert asked, f"confirmed for a decision that was not stored: {each}"
        number, view = len(asked[-1].history), asked[-1].view(each.seat)
        offers = {steps(view, words): words for words in asked[-1].rules.planner.offers(view)}
        # Any steps after the last tap had one choice each.
        if planned := [words for path, words in offers.items() if path[: len(each.steps)] == each.steps]:
            assert set(planned) & set(each.plans), f"a plan was confirmed but not stored: {each}"
            continue
        assert number < len(each.moves), f"a move was confirmed but not stored: {each}"
        assert (log[number][0], steps(view, log[number][1])[: len(each.steps)]) == (each.seat, each.steps)
        assert number not in answered, f"a move was lost and then made again: {each}"
        answered.add(number)
    return len(answered)


def check_nothing_confirmed_is_lost(club):
    """Run before a restart, after which the same choice could be made again and hide the loss."""
    for each in {each.game: each for each in club.confirmed}.values():
        moves, plans = club.stored(each.game, each.seat)
        assert moves[: len(each.moves)] == each.moves, f"a move was lost after {each}"
        # With no move since, a plan can have been replaced but not used up.
        assert moves != each.moves or len(plans) >= len(each.plans), f"a plan was lost after {each}"


async def audit(club):
    """Check the database against what was tapped and what the channels show. Returns some counts."""
    assert club.query("PRAGMA integrity_check") == [("ok",)] and club.query("PRAGMA foreign_key_check") == []
    database, made, counts = Database(club.database), set(), Counter()
    await database.open()
    try:
        tables = tables_of(database)
        for game in sorted({decision[0] for decision in club.sent}):
            table = await tables.get(game)
            for position, entry in zip(table.record().positions(), table.log, strict=False):
                if entry.by == "player" and len(position.history) >= club.stocked.get(game, 0):
                    made.add((game, entry.seat, _digest(table, position, entry.seat)))
            counts["confirmed moves"] += _check_confirmed(
                table, [each for each in club.confirmed if each.game == game]
            )
            if len(table.log) > club.stocked.get(game, 0) and table.posting.has_table:
                shown = text_of(club.discord.messages[table.posting.message])
                parts = table_screen(table, await tables.moment(table)).parts
                wanted = [part.words for part in parts if isinstance(part, Text) and "<t:" not in part.words]
                assert all(words in shown for words in wanted), f"the table of game {game} is behind"
            counts["finished games"] += table.status == "finished"
            assert len(table.results) == (len(table.seats) if table.status == "finished" else 0)
        async with database.session() as session:
            assert await rebuild_standings(session) == 0, "a result was rated twice, or not at all"
    finally:
        await database.close()
    counts["confirmed plans"] = len(club.confirmed) - counts["confirmed moves"]
    assert made <= club.sent, "a move was made that nobody tapped"
    sql = "SELECT message FROM games UNION SELECT message FROM alerts UNION SELECT message FROM races"
    current = {message for (message,) in club.query(sql)}
    left = [message for number, message in club.discord.messages.items() if number not in current]
    counts["tables left behind"] = sum(bool(each["components"] and not each["content"]) for each in left)
    assert not [each["content"] for each in left if each["content"]], "an alert was doubled or left behind"
    for (message,) in club.query("SELECT message FROM alerts WHERE message AND NOT answered"):
        assert message in club.discord.messages, "an alert was removed before it was answered"
        counts["standing alerts"] += 1
    return {"moves": len(made), **counts}
