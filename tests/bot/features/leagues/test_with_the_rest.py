"""What leagues must do where the rest of the bot has a rule, and after an upgrade."""

from functools import partial

import pytest

from tests.bot.features.leagues.seasons import begun, signed_up
from tests.bot.features.removable import assert_few_files_mention
from tests.bot.monkey import Monkey
from tests.bot.shortcuts import naming, run_sql
from tests.bot.sim import DAY, HOUR, Server
from tests.released.kept import RELEASES, offered, upgraded
from tests.released.surface import surface


async def test_a_game_that_never_replays_again_closes_and_its_league_ends(server, mod, caplog):
    await begun(server, mod, server.people[:3])
    await server.restart(meanwhile=partial(server.sql, "UPDATE games SET options = '{'"))
    await server.wait(20 * DAY)
    assert server.sql("SELECT stage FROM leagues") == [("playing",)]
    await server.wait(75 * DAY)
    assert server.sql("SELECT stage FROM leagues") == [("finished",)]
    assert server.sql("SELECT DISTINCT closed_for FROM games") == [("no replay",)]
    errors = [each.getMessage() for each in caplog.records if each.levelname == "ERROR"]
    assert errors and all("can't be read" in each for each in errors)
    caplog.clear()


@pytest.mark.usefixtures("repeatable")
@pytest.mark.parametrize("is_barred", [False, True])
async def test_the_upgrade_corrects_a_title_only_if_it_was_wrong(tmp_path, is_barred, caplog):
    bar = "INSERT INTO bars SELECT user, (SELECT id FROM guilds) FROM entrants WHERE is_champion"
    async with upgraded("1106193", tmp_path, bar if is_barred else "") as server:
        shown = await server.tap_stale(
            server.people[0], await server.slash(server.people[0], "help"), "d1 league 1 0"
        )
    assert ("**Ben** is the champion" in shown.text, "Corrected" in shown.text) == (not is_barred, is_barred)
    caplog.clear()


async def test_a_private_thread_without_the_bot_is_refused_before_a_sign_up_opens(server, mod):
    thread = await server.private_thread(mod, with_bot=False)
    answer = await server.slash(mod, "league start", thread, game="ziggurat")
    assert answer.private and f"Mention <@{server.env.bot.user.id}> here" in answer.text
    assert not server.sql("SELECT id FROM games UNION SELECT id FROM leagues")


async def test_every_tool_needs_manage_server_at_the_tap_and_stays_in_its_server(server, mod):
    sign_up = await signed_up(server, mod, server.people[:3], repeat=True)
    before = server.sql("SELECT * FROM leagues")
    abroad = Server(server.env, server.database, "Elsewhere")
    stranger = abroad.member("Mod", manage_guild=True)
    page = await abroad.slash(stranger, "help")
    for verb in ("kickoff", "kickedoff", "disbanded", "lastseason"):
        assert (
            "needs the Manage Server"
            in (await server.tap_stale(server.people[0], sign_up, f"d1 {verb} 1")).text
        )
        assert "Thricewise" not in (await abroad.tap_stale(stranger, page, f"d1 {verb} 1")).text
    assert server.sql("SELECT * FROM leagues") == before


async def test_a_forgotten_name_leaves_a_leagues_messages(server, mod):
    ann, ben = server.people[:2]
    zed = server.member("Zebedee")
    await server.slash(ben, "settings", notify="dm")
    await begun(server, mod, [zed, ann, ben], "centrifuge")
    await server.wait(HOUR)
    assert len(naming(server, "Zebedee")) >= 3
    posts = len(server.messages())
    await server.tap(zed.user, server.answer(await zed.user.slash("forget-me")), "Confirm")
    await server.wait(HOUR)
    assert naming(server, "Zebedee") == [] and len(server.messages()) == posts and not server.standing(zed)


@pytest.mark.real_ids
async def test_the_monkey_starts_leagues_and_they_all_end(server):
    monkey = Monkey(server, seed=2)
    assert monkey.fill_a_league in monkey.weights and "/league start" in monkey.unused
    await monkey.run(steps=0, uses_all=False)
    assert monkey.used["kickedoff"] and monkey.events["leagues finished"]


async def test_all_that_leagues_offered_is_still_offered(server):
    released = set().union(*(offered(release, "leagues") for release in RELEASES))
    assert len(released) > 100 and released - set(surface(server)) == set()


async def test_the_upgrade_from_schema_7_keeps_each_games_league(tmp_path):
    async with upgraded("1106193", tmp_path) as server:
        kept = server.sql("SELECT id, origin_key FROM games WHERE origin = 'league' ORDER BY id")
        origin = (await server.stored(50)).origin
    before = run_sql(tmp_path / "games.db.schema-7", "SELECT id, league FROM games WHERE league ORDER BY id")
    assert len(before) == 12 and [(game_id, int(key)) for game_id, key in kept] == before
    assert (origin.kind, origin.key) == ("league", "3")


def test_few_files_outside_the_feature_mention_it():
    assert_few_files_mention("leagues", "league")
