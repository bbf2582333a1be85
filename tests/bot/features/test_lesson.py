"""The first game that teaches."""

from bot.features.lesson import _SCRIPT, _position
from tests.bot.sim import direct_and_deferred


@direct_and_deferred
async def test_the_lesson_covers_the_game_and_leads_to_a_real_one(server):
    ann = server.people[0]
    seen = await server.tap(ann, await server.slash(ann, "help"), "Teach me")
    assert "needs another move" in (await server.tap(ann, seen, "7")).text
    story, taps = "", "6 g5 4 g6 7 8 7 f3 e3 Next Next"
    for label in taps.split():
        seen = await server.tap(ann, seen, label)
        story += seen.text
        assert seen.pictures and len(seen.text.split()) <= 70
    trios = "g5: **+4**, flush", "g6: **+2**, straight", "f3: **+7**, set", "e3: **+6**, straight"
    for shown in (
        *trios,
        "You and 🟦 **Coach** tied on rank, so those cards",
        "Consecutive",
        "6×6",
        "**Ace**",
        "**Crown**",
        "highest score wins",
    ):
        assert shown in story

    panel = await server.tap(ann, seen, "Play the computer")
    assert panel.private and "Pick a card" in panel.text and server.awaited() == [ann]
    assert {seat.level for seat in (await server.stored(1)).seats} == {None, "easy"}
    assert len(server.messages()) == 1


def test_each_taught_placement_beats_every_other_on_offer():
    taught = {step: move for step, (_, move, _) in enumerate(_SCRIPT) if move.startswith("place")}
    assert len(taught) == 4
    for step, move in taught.items():
        position = _position(step)
        scores = {each: position.play(0, each).scores[0] for each in position.legal_moves(0)}
        assert scores.pop(move) > max(scores.values())


def test_the_last_turn_is_finished():
    board = _position(len(_SCRIPT)).state.board
    assert board.turn == 5 and not any(board.face_up)
