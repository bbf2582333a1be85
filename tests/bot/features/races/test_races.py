"""Races, from the command to the rematch."""

import re
from random import Random

import pytest

from bot.play.model.attempts import SETUPS, margin, margin_words, own_moves
from bot.play.screens.turns import described, turns
from bot.runtime.process_pool import JobFailed
from tests.bot.features.removable import assert_few_files_mention
from tests.bot.shortcuts import dump, naming
from tests.bot.sim import DAY, HOUR, Server, direct_and_deferred, is_silent

pytestmark = pytest.mark.usefixtures("quick_par")
LOOKING_BACK = [
    "past {}",
    "replay {} 0 x",
    "review {}",
    "judge {} 1",
    "retry {} 1",
    "film {}",
    "export {}",
    "seen {}",
]
WATCHING = ["more {}", "words {}", "log {} 0", "unseen {}", "play {}", "shared {}", "rematch {}", "beside {}"]


async def begin(server, *people, name="thricewise", **options):
    """Returns the race's table."""
    await server.slash(people[0], f"{name} race", **options)
    table = server.table()
    for person in people[1:]:
        await server.tap(person, table, "Join")
    return server.again(table)


async def finish(server, person, level="easy", seed=1):
    [(game_id,)] = server.sql("SELECT max(game_id) FROM racers WHERE user = ?", person.id)
    rng = Random(seed)
    while (table := await server.stored(game_id)).is_open:
        await server.move_unseen(game_id, rng, 200, level)
    return table


@pytest.mark.parametrize("name", SETUPS)
async def test_a_race_ranks_everyone_and_names_where_the_first_two_parted(server, name):
    people = server.people[:3]
    await begin(server, *people, name=name)
    games = []
    for seed, person in enumerate(people):
        await server.wait(HOUR)
        games.append(await finish(server, person, seed=seed))
    assert len({(each.deal.seed, each.deal.computer_seed) for each in games}) == 1
    games.sort(key=lambda each: (each.results[0].won, margin(each.position.scores)), reverse=True)
    [result], [(par,)] = server.messages(), server.sql("SELECT par FROM races")
    assert [row.split()[1] for row in result.rows] == [f"{each.names[0]}:" for each in games]
    assert f"score {margin_words(name, margin(games[0].position.scores))}" in result.rows[0]
    assert f"**{games[0].names[0]}** wins! The hard computer made {margin_words(name, par)}." in result.text
    first, second = games[:2]
    at = next(at for at, entry in enumerate(first.log) if entry.move != second.log[at].move)
    assert f"parted at {turns(first)[at].words.lower()}." in result.text
    assert all(f"**{each.names[0]}**: {described(each, at)}" in result.text for each in (first, second))
    assert len(result.text.split()) <= 70
    assert [is_silent(each) for each in server.posts() if str(server.channel.id) in each.path] == [True]
    assert sorted(server.buzzes()) == [people[0].id, people[1].id] and not server.sql(
        "SELECT 1 FROM standings"
    )

    by_name = {each.name: each for each in people}
    beside = await server.tap(by_name[first.names[0]], result, "Beside the winner")
    assert (
        f"move {own_moves(first).index(at) + 1} of" in beside.text
        and f"**{second.names[0]}**'s game." in beside.text
    )
    last = by_name[games[2].names[0]]
    await server.slash(last, "settings", text_only=True)
    beside = await server.tap(last, await server.tap(last, result, "Beside the winner"), "Next")
    assert f"**{first.names[0]}**'s game, which won" in beside.text and f"**{last.name}** (" in beside.text
    assert not server.standing(last) and "In hand: " in beside.text and "Your" not in beside.text
    stats = await server.slash(last, "stats", player=by_name[first.names[0]])
    assert "races: won 1 of 1" in stats.text and "ahead 0 times, level 0 and behind 1" in stats.text


@pytest.mark.parametrize("name", SETUPS)
async def test_nothing_of_the_deal_or_a_score_reaches_anyone_who_can_still_play(server, mod, name):
    ann, ben, cho = server.people[:3]
    table = await begin(server, ann, ben, name=name)

    async def all_that_others_see():
        seen = []
        for person in ben, cho, mod:
            seen += [await server.slash(person, command, player=ann) for command in ("history", "stats")]
            seen += [
                await server.slash(person, "games"),
                await server.tap_stale(person, table, "d1 alongside 1"),
            ]
            seen.append(await server.tap_stale(person, table, "d1 racing 1"))
        return [
            (re.sub("(✅|⏳).*\n", "", each.text), each.labels, each.rows)
            for each in (*seen, server.again(table))
        ]

    before = await all_that_others_see()
    await finish(server, ann)
    assert await all_that_others_see() == before
    assert "✅ Finished: Ann\n⏳ Playing: Ben" in server.again(table).text
    for person, controls in (
        (ben, LOOKING_BACK + WATCHING),
        (mod, LOOKING_BACK + WATCHING),
        (ann, LOOKING_BACK),
    ):
        for control in controls:
            answer = await server.tap_stale(person, table, f"d1 {control.format(1)}")
            assert not answer.pictures and not answer.files and "###" not in answer.text, control
    assert (await server.tap(ann, table, "Play")).rows[0].startswith("1. Ann: score")
    await finish(server, ben)
    assert (await server.tap_stale(cho, server.table(), "d1 export 1")).files
    assert "race, " in (await server.slash(cho, "history", player=ann)).text
    assert "Ann** and **Ben** tie!" in server.table().text and "same moves throughout" in server.table().text


@direct_and_deferred
async def test_an_invitation_is_answered_from_its_alert_and_so_is_a_rematch(server):
    ann, ben, cho = server.people[:3]
    panel = await server.slash(ann, "ziggurat race", opponent=ben)
    table = server.table()
    assert (
        panel.private and "One attempt" in panel.text and table.id < panel.id and "Invited: Ben" in table.text
    )
    assert "those who were invited" in (await server.tap(cho, table, "Join")).text
    assert "you're invited" in (await server.slash(ben, "games")).text
    await finish(server, ann)
    [invitation] = server.standing(ben)
    assert "Ann invites you to a Ziggurat race" in invitation.text
    own = await server.tap(ben, invitation, "Join")
    assert own.pictures[0].description == panel.pictures[0].description.replace("Ann", "Ben")
    assert not server.standing(ben) and server.again(table).labels == ["Play", "Rules"]
    await server.wait(HOUR)
    await finish(server, ben, seed=2)
    [told] = server.standing(ann)
    assert re.match("You (won|came 2nd of 2 in) the Ziggurat race", told.text)
    assert "Only those who raced" in (await server.tap(cho, server.table(), "Rematch")).text
    assert (await server.tap(ann, await server.tap(ann, told, "Result"), "Rematch")).pictures
    result, again = server.messages()
    assert "Invited: Ben" in again.text and not server.standing(ann)
    assert (await server.tap(ben, result, "Rematch")).pictures and "Playing: Ann, Ben" in server.table().text
    assert len(server.sql("SELECT DISTINCT seed FROM games")) == len(server.sql("SELECT 1 FROM races")) == 2


async def test_the_deadline_comes_after_one_reminder_and_not_during_an_outage(server):
    ann, ben, cho = server.people[:3]
    await server.slash(cho, "settings", timezone="UTC", quiet_hours="17:00-07:00", notify="digest")
    table = await begin(server, ann, ben, cho)
    await finish(server, ann)
    await server.wait(17 * HOUR)
    assert server.buzzes() == [cho.id]  # who would be asleep at the usual time
    await server.wait(2 * HOUR)
    assert server.told(ben) == [each for each in server.told(ben) if "race ends in 6 hours" in each] != []
    await server.restart(after=DAY)
    await server.wait(4 * HOUR)
    assert "Playing: Ben, Cho" in server.again(table).text
    await server.wait(2 * HOUR)
    [result] = server.messages()
    assert "**Ann** wins!" in result.text and [row[:8] for row in result.rows[1:]] == ["out. Ben", "out. Cho"]
    assert server.buzzes() == [cho.id, ben.id, ann.id] and not server.standing(ben) + server.standing(cho)
    assert "race ended before you finished" in (await server.own_panel(ben)).text
    assert "race is over" in (await server.tap_stale(server.people[3], result, "d1 racejoin 1")).text


async def test_a_reminder_moves_with_the_deadline(server):
    await begin(server, *server.people[:2])
    await server.restart(after=DAY)
    await server.wait(17 * HOUR)
    assert not server.buzzes()
    await server.wait(2 * HOUR)
    assert "ends in 6 hours" in server.told(server.people[0])[0]


async def test_races_that_come_to_nothing(server):
    ann, ben = server.people[:2]
    table = await begin(server, ann, hours=2)
    assert "not in this race" in (await server.tap(ben, table, "Play")).text
    await finish(server, ann)
    assert "open to join" in (await server.slash(ben, "games")).text
    await server.wait(2 * HOUR)
    assert (
        "Nobody else joined" in server.again(table).text
        and "races" not in (await server.slash(ann, "stats")).text
    )

    table = await begin(server, ann, opponent=ben)
    await server.resign_alone(ann)
    assert "nobody finished" in server.again(table).text and not server.standing(ben)

    table = await begin(server, ann, opponent=ben)
    [invitation] = server.standing(ben)
    lobby = await server.slash(ann, "quincunx start", opponent=ben)
    await server.tap(ben, invitation, "Block")
    assert "Your guest declined your Thricewise race" in str(server.standing(ann))
    assert not server.standing(ben) and "invited" not in server.again(lobby).text
    await finish(server, ann)
    assert "Nobody else joined" in server.again(table).text
    assert "can't be invited" in (await server.slash(ann, "quincunx race", opponent=ben)).text
    assert len(server.sql("SELECT 1 FROM races")) == len(server.messages()) - 1 == 3


async def test_limits_bars_and_strangers(server, mod, monkeypatch):
    ann, ben, cho = server.people[:3]
    table = await begin(server, ann, *(server.member(f"P{at}") for at in range(10)))
    await server.tap_stale(mod, table, f"d1 barred {cho.id} 1")
    assert "barred you" in (await server.tap(cho, table, "Join")).text
    abroad = Server(server.env, server.database, "Elsewhere")
    anchor = await abroad.slash(abroad.people[0], "help")
    assert "no longer exists" in (await abroad.tap_stale(abroad.people[0], anchor, "d1 racejoin 1")).text
    await server.at_once(*[(ben, table, "d1 racejoin 1")] * 2)
    assert "full" in (await server.tap_stale(mod, table, "d1 racejoin 1")).text
    assert server.sql("SELECT count(*) FROM games") == [(12,)] and len(server.again(table).text.split()) <= 70
    for _ in range(3):
        await server.slash(ben, "quincunx race", opponent=mod)
    assert "3 times in the past day" in (await server.slash(ben, "thricewise start", opponent=mod)).text
    monkeypatch.setattr("bot.features.races.service.RACES_PER_SERVER", 4)
    for said in "4 open races", "4 open races", "too many races":
        assert said in (await server.slash(ben, "quincunx race")).text


async def test_forget_me_takes_a_name_off_races_and_gives_no_second_attempt(server):
    ann, zed = server.people[0], server.member("Zebedee")
    await begin(server, zed, ann)
    await finish(server, ann)
    await server.wait(HOUR)
    await finish(server, zed, "normal")
    running = await begin(server, zed, ann)
    await begin(server, ann, opponent=zed)
    await begin(server, zed, opponent=server.people[1])
    await server.tap(zed, await server.slash(zed, "forget-me"), "Confirm")
    await server.wait(HOUR)
    assert not re.search(rf"{zed.id}|Zebedee", dump(server)) and naming(server, "Zebedee") == []
    assert "Anonymous" in server.messages()[0].text and not server.standing(zed)
    assert "your one attempt" in (await server.tap(zed, running, "Join")).text
    await server.wait(DAY)
    assert not server.sql("SELECT 1 FROM racers WHERE mark NOT NULL")


async def test_a_race_outlives_its_message_its_channel_and_a_failed_search(server, monkeypatch):
    async def failing(*_):
        raise JobFailed("TimeoutError")

    monkeypatch.setattr("bot.features.races.service.par_for", failing)
    ann, ben = server.people[:2]
    await server.delete(await begin(server, ann, ben))
    await finish(server, ann)
    assert "Finished: Ann" in server.table().text
    await server.wait(HOUR)
    await server.delete_channel(server.channel)
    await finish(server, ben, seed=2)
    result = await server.tap(ann, *server.alerts(ann.user.dm_channel), "Result")
    assert "wins!" in result.text and "hard computer" not in result.text
    await server.wait(5 * DAY)
    assert server.sql("SELECT act_at, post_at FROM races") == [(None, None)]


def test_few_files_outside_the_feature_mention_it():
    assert_few_files_mention("races", r"\brace(r|s|rs)?\b")
