"""Moves that fall due with nobody tapping: deadlines, delayed plans and computers that search."""

import logging
import secrets
from functools import partial
from random import Random

from bot.play.model import attempts, clocks, computers, playing
from bot.play.service.tables import Tables
from bot.runtime.process_pool import JobFailed, ProcessPool
from bot.times import Clock
from rules.computer import Level
from rules.game import Move
from rules.position import Position
from rules.record import Record

log = logging.getLogger(__name__)


async def searched_move(
    search_pool: ProcessPool, position: Position, seat: int, level: Level, owner: int | None = None
) -> Move:
    board, rng = position.awaiting(seat)[0], Random(secrets.randbits(64))
    search = partial(position.rules.computer.choose, position.view(seat, board), level, rng)
    move = position.on(board, await search_pool.run_for(owner, search))
    if move not in position.legal_moves(seat):
        raise JobFailed("an illegal move")
    return move


async def make_due_move(tables: Tables, clock: Clock, search_pool: ProcessPool, game_id: int) -> None:
    table = await tables.get(game_id)
    levels = {number: table.seats[number].level for number in clocks.thinking(table, clock())}
    searching = [(number, level) for number, level in levels.items() if level and level.searches]
    if not searching:
        await tables.change(game_id, playing.overdue)
        return
    position, (seat, level) = table.position, searching[0]
    try:
        move = await searched_move(search_pool, position, seat, level, owner=min(table.people, default=None))
    except JobFailed as error:
        log.warning("Game %d: the search failed (%s), so the normal move was played", game_id, error)
        move = position.suggest(seat, Level.NORMAL, secrets.randbits(64))
    decision = playing.Decision.current(position, seat, position.awaiting(seat)[0])
    await tables.change(game_id, lambda latest, moment: playing.computed(latest, decision, move, moment))


async def par_for(search_pool: ProcessPool, game: str, revision: int, seed: str, computer_seed: str) -> int:
    """The margin of the hard computer's own attempt at a deal, seeing no more than a person would."""
    players, options = attempts.SETUPS[game]
    position = Record(game, players, seed, options=options, revision=revision).replay()
    while position.waiting:
        seat = max(position.waiting)  # the computers don't wait for the person
        if seat == 0:
            move = await searched_move(search_pool, position, seat, Level.HARD)
        else:
            move = computers.move(position, seat, attempts.LEVEL, computer_seed)
        position = position.play(seat, move)
    return attempts.margin(position.scores)
