"""Which moves are previewed before they are made."""

import pytest

from bot.chat.prefs import Confirm
from bot.play.model.playing import Decision
from bot.play.screens.tree import needs_confirm
from rules.computer import Level
from tests.bot.seeded import buttons, panel, table_at
from tests.bot.shortcuts import moves
from tests.rules.ziggurat_oracle import arranged


@pytest.mark.parametrize(
    ("own", "move", "tapped", "is_costly"),
    [
        ("red6", "attack 1S 1.1", "1S 1.1", False),
        ("red6", "attack 1S 1.1", "1S", False),  # its button shows its one target
        ("green6 green6", "attack 1S 1.1 green 1", "1S 1.1 plain 1", False),
        ("green6", "attack 1S 1.1 green 1", "1S 1.1", True),  # the pip was never shown
        ("green1 red6", "attack 7SK 1.1 green 1", "7SK 1.1 plain 1", True),  # a power goes
        ("red6", "remodel 1S+2SY+7SK", "remodel keep", True),
        ("red6", "draw", "draw", False),
        ("red6", "plan guard block", "plan block", False),
    ],
)
def test_only_a_costly_slip_between_people_is_confirmed(own, move, tapped, is_costly):
    table = table_at(arranged([own, "orange6"], ["1S 2SY 7SK", ""]))

    def asks(table, wish):
        return needs_confirm(table, Decision(0, 0), move, tuple(tapped.split()), wish)

    assert [asks(table, wish) for wish in (Confirm.COSTLY, Confirm.ALWAYS, Confirm.NEVER)] == [
        is_costly,
        True,
        False,
    ]
    assert not asks(table.edit_seat(1, level=Level.NORMAL), Confirm.COSTLY)


@pytest.mark.parametrize(("name", "taps"), [("thricewise", 1), ("quincunx", 2), ("centrifuge", 1)])
async def test_a_move_is_made_by_the_tap_that_completes_it(server, name, taps):
    await server.start(name, pace="live")
    panel = await server.panel(person := server.awaited()[0])
    for _ in range(taps):
        assert not await moves(server)
        panel = await server.use(person, panel, panel.controls("step")[0])
    assert len(await moves(server)) == 1


def test_a_card_with_one_target_says_which():
    table = table_at(arranged(["red6", "blue6 orange6 blue6"], ["1S 1V", ""]))
    assert [each.label for each in buttons(panel(table, 0))][:2] == ["Ace ☀️ →2", "Ace 🌊"]
