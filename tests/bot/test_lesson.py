"""The first game that teaches."""

from bot.screens.lesson import _SCRIPT, _position


async def test_the_lesson_shows_a_flush_a_straight_a_set_and_a_tie(server):
    ann = server.people[0]
    seen = await server.tap(ann, await server.slash(ann, "help"), "Teach me")
    assert "needs another move" in (await server.tap(ann, seen, "7")).text
    story = ""
    for label in (
        "6",
        "g5",
        "Confirm",
        "4",
        "g6",
        "Confirm",
        "7",
        "8",
        "7",
        "f3",
        "Confirm",
        "e3",
        "Confirm",
    ):
        seen = await server.tap(ann, seen, label)
        story += seen.text
    for shown in (
        "Wyrms flush e5–g5 +4",
        "straight e6–g6 +2",
        "tied on rank",
        "set f3–f5 +7",
        "straight e3–g5 +6",
        "That's all of it",
    ):
        assert shown in story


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
