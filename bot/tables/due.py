"""Moves that fall due with nobody tapping: deadlines, delayed plans and hard computers."""

import logging
import secrets
from random import Random

from bot.sidecar import Sidecar, SidecarFailed
from bot.store import days
from bot.tables import clocks, play
from bot.tables.keeper import Keeper
from rules.game import Move
from rules.position import Position
from rules.record import Record
from rules.registry import GAMES

log = logging.getLogger(__name__)


async def _hard_move(searcher: Sidecar, position: Position, seat: int) -> Move:
    rng = Random(secrets.randbits(64))
    move = await searcher.run(position.rules.computer.choose, position.view(seat), "hard", rng)
    if move not in position.legal_moves(seat):
        raise SidecarFailed("an illegal move")
    return move


async def act(keeper: Keeper, searcher: Sidecar, game_id: int) -> None:
    table = await keeper.get(game_id)
    ready = clocks.thinking(table, keeper.clock())
    seat = next((number for number in ready if table.seats[number].level == "hard"), None)
    if seat is None:
        await keeper.change(game_id, play.overdue)
        return
    position = table.position
    try:
        move = await _hard_move(searcher, position, seat)
    except SidecarFailed as error:
        log.warning("Game %d: the search failed (%s), so the normal move was played", game_id, error)
        move = position.suggest(seat, "normal", secrets.randbits(64))
    decision = position.decisions[seat]
    await keeper.change(game_id, lambda latest, moment: play.computed(latest, seat, decision, move, moment))


async def set_par(keeper: Keeper, searcher: Sidecar, day_id: int) -> None:
    """Have the hard computer play a daily deal, seeing no more than a person would."""
    async with keeper.database.session() as session:
        game, seed = await days.deal_of(session, day_id)
    position = Record(game, 1, seed, revision=GAMES[game].revision).replay()
    while position.waiting:
        position = position.play(0, await _hard_move(searcher, position, 0))
    async with keeper.database.session() as session:
        days.set_par(session, day_id, position.scores[0])
