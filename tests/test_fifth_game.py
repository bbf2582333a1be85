"""A new game needs its rules, its presenter and a line in each registry, whatever its shape."""

import inspect

import pytest

from bot.games.registry import PRESENTERS
from rules import registry
from rules.registry import GAMES, Ruleset
from tests.bot.play import test_contract as screens_contract
from tests.bot.play import test_whole_games as whole_games
from tests.bot.sim import running
from tests.fifth_game import PRESENTER, Trio, TrioComputer
from tests.rules import test_contract as rules_contract

CONTRACT = [
    test
    for module in (rules_contract, screens_contract)
    for name, test in vars(module).items()
    if name.startswith("test_") and "case" in inspect.signature(test).parameters
]


@pytest.fixture
def register(monkeypatch):
    def register(game):
        monkeypatch.setattr(registry, "RULESETS", [*registry.RULESETS, Ruleset(game, TrioComputer())])
        monkeypatch.setitem(GAMES, game.name, game)
        monkeypatch.setitem(PRESENTERS, game.name, PRESENTER)

    return register


@pytest.mark.parametrize("test", CONTRACT, ids=lambda test: test.__name__)
def test_a_short_game_with_no_plans_or_rulings_passes_the_contracts(register, test):
    register(Trio())
    for players in Trio.players:
        test(("trio", players, {}))


async def test_it_is_offered_played_and_listed(register, tmp_path, repeatable):
    register(Trio())
    screens_contract.test_each_page_of_the_rules_is_short_and_has_its_picture_first("trio")
    async with running(tmp_path / "games.db") as server:
        await whole_games.test_a_game_goes_on_across_a_restart_with_its_old_buttons(server, "trio")
        await server.start("trio")
        assert (await server.slash(server.people[0], "games")).labels == ["Play The Trio Game 2"]


async def test_start_deals_a_game_for_one_player_only_at_once(register, tmp_path, repeatable):
    class Alone(Trio):
        players = range(1, 2)

    register(Alone())
    async with running(tmp_path / "games.db") as server:
        ann = server.people[0]
        panel = await server.slash(ann, "trio start")
        for _ in range(2):
            panel = await server.move(ann, panel=panel)
        assert "A new personal best" in panel.text
