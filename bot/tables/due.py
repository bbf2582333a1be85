"""Moves that fall due with nobody tapping: deadlines, delayed plans and hard computers."""

import logging
import secrets
from functools import partial
from random import Random

from bot.tables import play
from bot.tables.keeper import Keeper
from bot.tables.model import Moment, Table
from bot.tables.searcher import Searcher, SearchFailed
from rules.game import Move

log = logging.getLogger(__name__)


async def act(keeper: Keeper, searcher: Searcher, game_id: int) -> None:
    table = await keeper.get(game_id)
    seat = next((number for number in table.waiting if table.seats[number].level == "hard"), None)
    if seat is None:
        await keeper.change(game_id, play.overdue)
        return
    position, seed = table.position, secrets.randbits(64)
    try:
        move = await searcher.run(position.rules.computer.choose, position.view(seat), "hard", Random(seed))
        if move not in position.legal_moves(seat):
            raise SearchFailed("an illegal move")
    except SearchFailed as error:
        log.warning("Game %d: the search failed (%s), so the normal move was played", game_id, error)
        move = position.suggest(seat, "normal", seed)
    await keeper.change(game_id, partial(_computed, seat, position.decisions[seat], move))


def _computed(seat: int, decision: int, move: Move, table: Table, moment: Moment) -> Table:
    return play.computed(table, seat, decision, move, moment)
