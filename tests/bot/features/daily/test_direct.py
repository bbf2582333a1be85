"""The daily deal in a direct message."""

from random import Random

from tests.bot.features.daily.test_daily import finish
from tests.bot.sim import DAY, Server


async def finish_direct(server, person, name="quincunx"):
    panel, rng = await server.direct(person, f"{name} daily"), Random(1)
    while "Scores" not in panel.labels:
        panel = await server.move(person.user, rng, panel)
    return await server.tap(person, panel, "Scores")


async def test_it_counts_in_each_of_its_players_servers_and_no_other_and_is_one_attempt(server, quick_par):
    ann, ben, *_ = server.people
    second, strangers = (Server(server.env, server.database, name) for name in ("Second", "Strangers"))
    there = second.guild.add_member(ann.user)
    await server.env.settle(idle=0.001)
    await server.until_local("UTC", 1)
    await finish(server, ben, "quincunx")
    await finish_direct(server, strangers.people[2])

    scores = await finish_direct(server, ann)
    assert "of 2 in Club" in scores.text and "Cho" not in scores.text and "Share" not in scores.labels
    assert "**Ann**" in (await server.slash(ben, "quincunx daily")).text
    assert "Ann" in str((await second.slash(second.people[1], "leaderboard", period="daily")).rows)
    assert "Ann" not in (await strangers.slash(strangers.people[2], "quincunx daily")).text

    in_server = await second.slash(there, "quincunx daily")
    assert "1st of 1 in this server" in in_server.text and len(server.sql("SELECT id FROM games")) == 3
    assert "played the Quincunx daily deal" in (await second.tap(there, in_server, "Share")).text
    assert "stays hidden" in (await server.tap_stale(ann.user, scores, "d1 replay 3 0 x")).text
    await server.wait(DAY)
    for person, game_id in (ben, 1), (ann, 3):
        beside = await server.tap_stale(
            person.user, await server.direct(person, "games"), f"d1 beside {game_id}"
        )
        assert "**Ann**" in beside.text and "**Ben**" in beside.text


async def test_one_attempt_goes_on_wherever_it_was_begun(server, quick_par):
    ann, ben, *_ = server.people
    await server.move(ann.user, panel=await server.direct(ann, "thricewise daily"))
    await server.move(ann, panel=await server.slash(ann, "thricewise daily"))
    await server.move(ben, panel=await server.slash(ben, "thricewise daily"))
    await server.move(ben.user, panel=await server.direct(ben, "thricewise daily"))
    assert server.sql("SELECT game_id, count(*) FROM moves WHERE made_by = 'player' GROUP BY 1") == [
        (1, 2),
        (2, 2),
    ]


async def test_someone_who_is_in_no_server_sees_only_their_own_score(server, quick_par):
    ann, ben, *_ = server.people
    for person in ann, ben:
        server.guild.remove_member(person)
    await finish_direct(server, ben)
    scores = await finish_direct(server, ann)
    assert (
        "than the hard computer" in scores.text and "Ben" not in scores.text and "You are" not in scores.text
    )


async def test_it_follows_its_player_out_of_a_server_and_back_in(server, quick_par):
    ann, ben, *_ = server.people
    await server.until_local("UTC", 1)
    await finish(server, ann, "quincunx")
    server.guild.remove_member(ann)
    for is_member in False, True:
        await server.wait(DAY)
        await finish_direct(server, ann)
        await finish(server, ben, "quincunx")
        assert ("**Ann**" in (await server.slash(ben, "quincunx daily")).text) == is_member
        ann = ann if is_member else server.guild.add_member(ann.user)


async def test_it_can_be_played_while_discord_answers_no_questions_about_members(server, quick_par):
    server.env.inject_error("GET", "/guilds/*", status=503, code=0, times=None)
    assert "To join a server's scores" in (await finish_direct(server, server.people[0])).text
