"""Each alert, by each means: what it says, that it comes once, and that it goes when it is answered."""

from dataclasses import replace
from random import Random

import pytest

from bot.alerts.model import Alert, Topic
from bot.chat.prefs import Notify
from bot.play.screens.sentences import News, alert_screen
from tests.bot import seeded
from tests.bot.sim import DAY, HOUR, MINUTE

SLOW = {"pace": "relaxed"}


# Each of these gives Ben something to hear of.
async def invitation(server, ann, ben):
    await server.slash(ann, "thricewise start", opponent=ben, **SLOW)


async def rematch(server, ann, ben):
    await server.start(**SLOW)
    await server.resign(ben)
    await server.tap(ann, server.table(), "Rematch")


async def declined(server, ann, ben):
    lobby = await server.slash(ben, "thricewise start", opponent=ann, **SLOW)
    await server.wait(HOUR)
    await server.tap(ann, lobby, "Decline")


async def teams_to_choose(server, ann, ben):
    lobby = await server.slash(ben, "centrifuge start", teams=True, computers=4, **SLOW)
    await server.wait(HOUR)
    await server.tap(ann, lobby, "Join")


async def waiting_in_a_lobby(server, ann, ben):
    lobby = await server.tap(ben, await server.slash(ann, "thricewise start", **SLOW), "Join")
    await server.wait(HOUR)
    return lobby


async def removed(server, ann, ben):
    await server.host(ann, await waiting_in_a_lobby(server, ann, ben), "Remove Ben")


async def cancelled(server, ann, ben):
    question = await server.host(ann, await waiting_in_a_lobby(server, ann, ben), "Cancel")
    await server.tap(ann, question, "Confirm")


async def expired(server, ann, ben):
    await waiting_in_a_lobby(server, ann, ben)
    await server.wait(4 * DAY - HOUR)


async def start(server, ann, ben):
    await server.start(**SLOW)


async def ben_has_moved(server, ben, people=2):
    await server.start(people=people, **SLOW)
    await server.move(ben)
    await server.wait(HOUR)


async def turn(server, ann, ben):
    lobby = await server.tap(ben, await server.slash(ann, "thricewise start", **SLOW), "Join")
    await server.move(ben, panel=await server.tap(ben, lobby, "Start"))
    await server.wait(HOUR)
    await server.play_on(absent=[ben])


async def reminder(server, ann, ben):
    await server.start(**SLOW)
    await server.move(ann)
    await server.wait(DAY if (await server.core.people.prefs(ben.id)).notify == "digest" else 2.25 * DAY)


async def missed_move(server, ann, ben):
    await server.start(**SLOW)
    await server.move(ann)
    await server.wait(3 * DAY)


async def lost_seat(server, ann, ben):
    await server.start(**SLOW)
    while "Take back my seat" not in server.table().labels:
        if ann in server.awaited():
            await server.move(ann)
        else:
            await server.wait(3 * DAY)


async def cancel_request(server, ann, ben):
    await ben_has_moved(server, ben)
    await server.more(ann, "Ask to cancel")


async def holiday(server, ann, ben):
    await ben_has_moved(server, ben)
    await server.slash(ann, "settings", away_until="10 days")


async def resignation(server, ann, ben):
    await ben_has_moved(server, ben, people=3)
    await server.resign(ann)


async def forgetting(server, ann, ben):
    await ben_has_moved(server, ben, people=3)
    await server.tap(ann, await server.slash(ann, "forget-me"), "Confirm")


async def result(server, ann, ben):
    await server.start(**SLOW)
    await server.move_unseen(1, Random(1), 22)
    await server.wait(HOUR)
    await server.resign(ann)


async def closed(server, ann, ben):
    await ben_has_moved(server, ben)
    mod = server.member("Mod", manage_guild=True)
    await server.tap(mod, await server.more(mod, "Cancel as manager"), "Confirm")


ALERTS = {
    invitation: "Ann invites you to Thricewise, with 3 days a move.",
    rematch: "Ann asks you for a rematch at Thricewise",
    declined: "Ann declined your invitation to Thricewise.",
    teams_to_choose: "Choose teams, and press Start.",
    removed: "removed you from a Thricewise lobby.",
    cancelled: "Thricewise lobby was cancelled.",
    expired: "Thricewise lobby expired",
    start: "This game has started.",
    turn: "our move in Thricewise against Ann, due in",
    reminder: "reminder: it is still your move in Thricewise against Ann, due in",
    missed_move: "stand-in moved for you in",
    lost_seat: "stand-in has your seat in Thricewise against Ann",
    cancel_request: "Ann asked to cancel Thricewise against Ann.",
    holiday: "Thricewise against Ann is paused, with Ann away for",
    resignation: "a computer now plays for Ann, who resigned. The game can still be rated",
    forgetting: "a computer now plays for a player who left. The game can still be rated.",
    result: "won Thricewise against Ann, who resigned. Your rating is 1020 (+20).",
    closed: "has ended. A server manager cancelled this game.",
}


# Every alert comes at once, by one means or the other, and waits for a digest. Some have buttons of their own
# to answer from a direct message.
BOTH_WAYS = {invitation, teams_to_choose, turn, lost_seat, cancel_request, result}
MEANS = [
    (scenario, means)
    for number, scenario in enumerate(ALERTS)
    for means in ("mention", "dm", "digest")
    if scenario in BOTH_WAYS or means != ("mention", "dm")[number % 2]
]


@pytest.mark.parametrize(("scenario", "means"), MEANS, ids=lambda each: getattr(each, "__name__", each))
async def test_an_alert_comes_once_by_the_chosen_means_and_stands_until_answered(server, scenario, means):
    ann, ben = server.people[:2]

    def times_told():
        return sum(ALERTS[scenario] in words for words in server.told(ben))

    await server.until_local("UTC", 12)
    await server.slash(ben, "settings", notify=means, text_only=True)
    await scenario(server, ann, ben)
    if means == "digest":
        await server.until_local("UTC", 8)
        assert times_told() == 0
        await server.wait(HOUR)
    assert times_told() == 1
    await server.restart()
    await server.wait(HOUR)
    [alert] = [each for each in server.standing(ben) if ALERTS[scenario] in each.text]
    assert times_told() == 1 and (ben.id in server.pings()) == (means == "mention")
    assert not alert.message.flags.components_v2 and "**" not in alert.text and "<t:" not in alert.text
    assert alert.links[0].endswith(f"/{server.channel.id}/{server.table().id}")

    await server.tap(ben, alert, alert.labels[0])
    if ben in server.awaited() and "our move" in alert.text:
        assert alert.id in [each.id for each in server.standing(ben)], "looking is not moving"
    if ben in server.awaited():
        await server.move(ben)
    assert server.standing(ben) == []


async def test_the_table_stays_where_it_is_and_each_mention_outlives_the_others(server):
    await server.prefer_mentions()
    ann, ben, cho = server.people[:3]
    await server.start(people=3)
    table, [alert] = server.table(), server.mentions(cho)
    assert (
        alert.text.startswith(f"<@{cho.id}> your move in Thricewise against ")
        and "due in 24 hours" in alert.text
    )
    assert alert.labels == ["Play", "Table"] and server.mentions(ann) == []
    await server.move(ben)
    assert [each.id for each in server.alerts()] == [alert.id]
    await server.wait(19 * HOUR)
    assert [len(server.mentions(person)) for person in (ann, ben, cho)] == [1, 0, 1]
    await server.play_on(9)
    assert [each.id for each in server.messages()] == [table.id] and "Turn 2" in server.table().text
    assert server.alerts() == []


async def test_someone_who_is_still_choosing_is_not_pinged(server):
    ann = server.people[0]
    await server.start()
    for _ in range(3):
        await server.wait(50)
        await server.panel(ann)
    assert server.told(ann) == []
    await server.wait(MINUTE + 1)
    assert len(server.told(ann)) == 1


async def test_the_nights_alerts_are_one_message_that_shrinks_as_they_are_answered(server):
    await server.prefer_mentions()
    ann, ben = server.people[:2]
    await server.slash(ben, "settings", timezone="Tokyo", quiet_hours="23-8")
    await server.until_local("Asia/Tokyo", 1)
    for _ in range(6):
        await server.start()
    await server.slash(ann, "quincunx start", opponent=ben)
    await server.until_local("Asia/Tokyo", 7)
    assert server.told(ben) == []
    await server.wait(HOUR)
    [alert] = server.mentions(ben)
    assert alert.text.count("our move in") == 6 and "Ann invites" in alert.text and "7 games" in alert.text
    for game_id in range(1, 7):
        await server.move(
            ben, panel=await server.tap(ben, server.again(alert), f"Play · Thricewise {game_id}")
        )
        edit = [r.json for r in server.env.http_requests if r.path.endswith(str(alert.id))][-1]
        assert edit["content"].count("our move in") == 6 - game_id
        assert [int(user) for user in edit["allowed_mentions"]["users"]] == [ben.id]
    await server.tap(ben, server.again(alert), "Decline")
    assert server.mentions(ben) == [] and len(server.told(ben)) == 1


async def test_many_games_with_long_names_fit_one_digest(server):
    ben, rival = server.people[1], server.member("_*" * 16)
    await server.until_local("UTC", 12)
    await server.slash(ben, "settings", notify="digest")
    for _ in range(20):
        await server.tap(ben, await server.slash(rival, "thricewise start", computers=3), "Join")
    await server.until_local("UTC", 9)
    [digest] = server.standing(ben)
    assert "20 games in all" in digest.text and len(digest.labels) == 10


async def test_each_digest_replaces_the_last_and_a_faster_game_still_mentions(server):
    ben = server.people[1]
    await server.until_local("UTC", 12)
    await server.slash(ben, "settings", notify="digest")
    for _ in range(2):
        await server.start(pace="none")
    await server.wait(3 * DAY)
    [digest] = server.standing(ben)
    assert len(server.told(ben)) == 3 and digest.text.count("still your move") == 2
    await server.start(pace="hours")
    assert len(server.mentions(ben)) == 1


@pytest.mark.parametrize("means", ["dm", "digest"])
async def test_closed_direct_messages_become_a_mention(server, means):
    ben = server.people[1]
    await server.slash(ben, "settings", notify=means)
    server.env.inject_error(
        "POST", f"/channels/{ben.user.dm_channel.id}/*", status=403, code=50007, times=None
    )
    await server.until_local("UTC", 8)
    await server.start()
    await server.wait(HOUR)
    assert server.pings().count(ben.id) == 1 and len(server.mentions(ben)) == 1


async def test_news_that_nobody_looks_at_goes_after_a_month(server):
    ann, ben = server.people[:2]
    await cancelled(server, ann, ben)
    await server.wait(30 * DAY - MINUTE)
    assert len(server.standing(ben)) == 1
    await server.wait(2 * MINUTE)
    assert server.standing(ben) == [] and await stored_alerts(server) == 0


async def test_forgetting_removes_the_alerts_that_name_me(server):
    await server.prefer_mentions()
    ann, ben = server.people[:2]
    await server.start(people=3)
    await server.slash(ann, "thricewise start", opponent=ben)
    await server.tap(ben, await server.slash(ben, "forget-me"), "Confirm")
    assert server.mentions(ben) == []
    await server.wait(MINUTE)  # tables are edited some seconds apart
    assert "Ben" not in server.table().text


async def test_a_channel_that_refuses_alerts_stops_the_clock_until_it_takes_them(server):
    await server.prefer_mentions()
    ann, ben = server.people[:2]
    await ben_has_moved(server, ben)
    server.env.inject_error("POST", f"/channels/{server.channel.id}/*", status=403, code=50013, times=None)
    await server.play_on(absent=[ben])
    await server.wait(5 * DAY)
    assert "stand-in" not in [entry.by for entry in (await server.stored(1)).log]
    server.env.backend.faults.clear()
    await server.panel(ann)
    [alert] = server.mentions(ben)
    assert "due in 3 days" in alert.text and alert.links[0].endswith(str(server.table().id))


async def test_a_thread_game_adds_its_players_and_brings_its_result_to_the_parent(server):
    await server.prefer_mentions()
    ann, ben = server.people[:2]
    await server.slash(server.member("Mod", manage_guild=True), "server-settings", threads=True)
    await server.start()
    [thread], signpost = server.channel.threads, server.table()
    assert {ann.id, ben.id} <= set(server.env.backend.get_thread(thread.id).thread_members)
    [alert] = server.mentions(ben, thread)
    assert server.alerts() == [] and alert.links[0].endswith(f"{thread.id}/{server.table(thread).id}")
    await server.restart()
    more = await server.tap(ann, server.table(thread), "More")
    await server.tap(ann, await server.tap(ann, more, "Resign"), "Confirm")
    link, result = server.messages()
    assert link.id == signpost.id and "**Ben** wins" in result.text and "Rematch" in result.labels
    assert "**Ben** wins" in server.table(thread).text


async def test_the_digest_has_a_game_begun_just_before_it(server):
    ann, ben = server.people[:2]
    await server.slash(ben, "settings", notify="digest")
    await server.until_local("UTC", 8)
    await server.wait(HOUR - 90)
    await server.tap(ben, await server.tap(ben, await server.slash(ann, "thricewise start"), "Join"), "Start")
    await server.wait(90)
    assert [words.startswith("Your move in Thricewise against Ann") for words in server.told(ben)] == [True]


async def test_what_someone_can_cause_again_and_again_comes_once_an_hour(server):
    ann, ben, cho = server.people[:3]
    await ben_has_moved(server, ben)
    lobby = await server.slash(ben, "centrifuge start", teams=True, computers=4)
    await server.wait(HOUR)
    since = len(server.env.http_requests)
    for _ in range(4):
        await server.slash(ann, "settings", away_until="off")
        await server.slash(ann, "settings", away_until="3 days")
        await server.tap(cho, await server.tap(cho, lobby, "Join"), "Leave")
    assert server.buzzes(since) == [ben.id]
    await server.wait(HOUR)
    assert ["paused" in each.text for each in server.standing(ben)] == [True]


async def test_lobby_news_reaches_those_who_tapped_lately_but_cant_see_it(server):
    await server.prefer_mentions()
    ann, ben, cho, dev, eve = server.people[:5]
    await server.slash(dev, "settings", notify="digest")
    await server.invite(ann, await server.slash(ann, "thricewise start"), ben, cho)
    await server.tap(ben, server.mentions(ben)[0], "Join")
    await server.tap(cho, server.mentions(cho)[0], "Decline")
    await server.wait(MINUTE)
    [alert] = server.mentions(ann)
    assert "Press Start. Cho declined" in alert.text and alert.labels[0] == "Start"
    assert "wait for more" not in server.table().text, "nobody else may join"
    lobby = await server.invite(ann, await server.slash(ann, "thricewise start"), ben, dev, eve)
    await server.tap(ben, server.mentions(ben)[0], "Join")
    await server.tap(ann, await server.host(ann, lobby, "Cancel"), "Confirm")
    await server.wait(DAY)
    assert all("was cancelled" in server.told(person)[-1] for person in (ben, eve)) and server.told(dev) == []


async def test_a_game_that_no_longer_replays_holds_up_no_alert(server, caplog):
    ann, ben = server.people[:2]
    await server.slash(ben, "settings", notify="digest")
    await server.until_local("UTC", 12)
    await result(server, ann, ben)
    await server.start(**SLOW)
    async with server.core.database.session() as session:
        await session.write("UPDATE moves SET move = 'pick 0' WHERE game_id = 1")
    await server.restart()
    await server.until_local("UTC", 9)
    [digest] = server.standing(ben)
    assert "Your move" in digest.text and "no longer replay" in digest.text
    assert "result still stands" in (await server.tap(ben, digest, "Result")).text
    caplog.clear()


@pytest.mark.parametrize(
    ("name", "players", "options"), [("thricewise", 2, {}), ("centrifuge", 4, {"teams": True, "hands": 1})]
)
def test_a_result_says_whether_i_won_tied_or_lost(name, players, options):
    *_, last = seeded.positions(name, players, 1, options)
    table = seeded.table_at(last)

    def said(table, seat):
        alert = Alert("game", table.id, table.seats[seat].user, Topic.ENDED, 0, means=Notify.DM)
        return alert_screen(alert, [News(table, seeded.NOW, [Topic.ENDED])], [], 0).text

    winner, loser = (next(each for each in table.results if each.won == won) for won in (True, False))
    rivals = said(table, winner.seat).partition("against")[2]
    assert said(table, winner.seat).startswith("You won") and f"with {winner.score} points" in rivals
    assert [name in rivals for name in table.names] == [not each.won for each in table.results]
    assert said(table, loser.seat).startswith("You came 2nd") and table.names[winner.seat] in said(
        table, loser.seat
    )
    tied = replace(table, results=tuple(each._replace(won=True, place=1) for each in table.results))
    assert said(tied, 0).startswith("You tied for first")


async def stored_alerts(server):
    async with server.core.database.session() as session:
        return await session.value("SELECT count(*) FROM alerts")


@pytest.mark.parametrize("seed", range(2))
async def test_across_faults_and_restarts_whoever_is_awaited_has_one_call_and_none_is_left(server, seed):
    rng, people = Random(seed), server.people[:3]
    for person, means in zip(people, ("mention", "dm", "usual"), strict=True):
        await server.slash(person, "settings", notify=means, text_only=True)
    await server.start(people=3)
    for _ in range(14):
        if rng.random() < 0.5:
            method, status = rng.choice(["POST", "PATCH", "DELETE"]), rng.choice([429, 500, 503])
            server.env.inject_error(method, "/channels/*", status=status, times=rng.randint(1, 3))
        await server.move(rng.choice(server.awaited()), rng)
        if rng.random() < 0.2:
            await server.restart()
        await server.wait(rng.choice([5 * MINUTE, HOUR, 3 * HOUR]))
        server.env.backend.faults.clear()
        await server.wait(HOUR)
        for person in people:
            calls = [each for each in server.standing(person) if "our move" in each.text]
            assert len(calls) == (person in server.awaited())
    for person in people:
        await server.more(person, "Ask to cancel")
        await server.wait(HOUR)
    for person in people[:-1]:
        await server.tap(person, server.standing(person)[0], "OK")
    assert [server.standing(person) for person in people] == [[], [], []] and await stored_alerts(server) == 0


def in_thread(server, thread, person):
    return person.id in server.env.backend.get_thread(thread.id).thread_members


async def test_nobody_is_added_to_a_thread_in_their_quiet_hours(server, mod):
    ann, ben = server.people[:2]
    await server.slash(mod, "server-settings", threads=True)
    await server.slash(ben, "settings", timezone="UTC", quiet_hours="23:00-08:00", notify="dm")
    await server.start()
    [thread] = server.channel.threads
    await server.wait(7 * HOUR)
    assert in_thread(server, thread, ann) and not in_thread(server, thread, ben)
    await server.wait(HOUR)
    assert in_thread(server, thread, ben)


async def test_a_private_thread_takes_in_a_guest_who_is_alerted_directly_and_no_role(server, mod):
    ann, ben = server.people[:2]
    await server.slash(
        mod, "server-settings", lobby_role=server.guild.create_role("Players", mentionable=True)
    )
    await server.slash(ben, "settings", notify="dm")
    thread = await server.private_thread(ann)
    lobby = await server.slash(ann, "thricewise start", thread)
    await server.wait(5 * MINUTE)
    assert not server.alerts(thread)
    await server.invite(ann, lobby, ben)
    assert "invites you" in server.told(ben)[-1] and in_thread(server, thread, ben)
    await server.slash(ann, "quincunx start")
    await server.wait(5 * MINUTE)
    assert "looking for players" in server.alerts()[-1].text
