"""Inviting, challenging and finding a game."""

import re

import discord

from tests.bot.sim import DAY, HOUR, MINUTE, Server, direct_and_deferred


def hidden_from(server, person):
    denied = {person: discord.PermissionOverwrite(view_channel=False)}
    return server.guild.create_text_channel("staff", overwrites=denied)


@direct_and_deferred
async def test_seats_are_held_and_the_game_starts_when_all_have_joined(server):
    ann, ben, cho, dev = server.people[:4]
    lobby = await server.slash(ann, "thricewise start", opponent=ben)
    assert "Only whoever opened" in (await server.tap_stale(ben, lobby, "d1 invite 1 -", str(dev.id))).text
    lobby = await server.invite(ann, lobby, cho)
    assert "Ben is invited" in lobby.text and "Cho is invited" in lobby.text and "Start" not in lobby.labels
    assert "those who were invited" in (await server.tap(dev, lobby, "Join")).text
    assert "no invitation" in (await server.tap(dev, lobby, "Decline")).text
    assert "Waiting for Ben and Cho" in (await server.tap_stale(ann, lobby, "d1 start 1")).text
    await server.restart()
    assert "You're seated" in (await server.tap(ben, server.mentions(ben)[0], "Join")).text
    assert "👤 **Ben**" in server.table().text
    panel = await server.tap(cho, server.mentions(cho)[0], "Join")
    assert panel.private and panel.controls("step") and server.table().id == lobby.id
    assert set(server.awaited()) == {ann, ben, cho}


async def test_an_opened_game_takes_anyone_but_keeps_the_held_seat(server):
    ann, ben, cho, dev = server.people[:4]
    lobby = await server.slash(ann, "thricewise start", opponent=ben, computers=2)
    await server.host(ann, lobby, "Let anyone join")
    lobby = await server.tap(cho, lobby, "Join")
    assert "held for those invited" in (await server.tap(dev, lobby, "Join")).text
    lobby = await server.tap(ben, lobby, "Decline")
    assert (await server.tap(dev, lobby, "Join")).controls("step")


async def test_the_host_removes_someone_for_good(server):
    ann, ben, cho = server.people[:3]
    lobby = await server.tap(ben, await server.slash(ann, "thricewise start"), "Join")
    assert (
        "Only whoever opened" in (await server.tap_stale(ben, lobby, "d1 host 1 -", f"remove {ben.id}")).text
    )
    await server.host(ann, lobby, "Remove Ben")
    assert "Ben" not in server.again(lobby).text
    assert "removed you" in (await server.tap(ben, lobby, "Join")).text
    assert "no open games" in (await server.slash(ben, "games")).text
    await server.host(ann, await server.invite(ann, server.again(lobby), cho), "Remove Cho")
    assert server.mentions(cho) == []
    assert "already been invited" in (await server.invite(ann, server.again(lobby), cho)).text


@direct_and_deferred
async def test_the_challenge_menu_asks_which_game(server):
    ann, ben = server.people[:2]
    asked = server.answer(await ann.context_menu(server.channel, "Challenge", ben))
    assert asked.private and asked.labels == ["Thricewise", "Quincunx", "Centrifuge", "Ziggurat"]
    lobby = await server.tap(ann, asked, "Quincunx")
    assert not lobby.private and "Ben is invited" in lobby.text
    assert "Ann invites you to Quincunx" in server.mentions(ben)[0].text


async def test_those_who_cant_play_are_refused_with_the_reason(server):
    ann, ben = server.people[:2]
    robot = server.guild.add_member(server.env.create_user("Robot", bot=True))
    channel = hidden_from(server, ben)
    lobby = await server.slash(ann, "thricewise start", channel)
    for guest, reason in ((robot, "Robot is a bot"), (ben, "Ben can't see this channel"), (ann, "yourself")):
        refusals = [
            await server.slash(ann, "thricewise start", channel, opponent=guest),
            await server.invite(ann, lobby, guest),
            server.answer(await ann.context_menu(channel, "Challenge", guest)),
        ]
        assert all(each.private and reason in each.text for each in refusals)
    assert (
        "isn't in this server" in (await server.invite(ann, lobby, server.env.create_user("Stranger"))).text
    )
    assert len(server.messages(channel)) == 1 and server.pings() == []


async def test_invitations_cant_be_used_to_pester(server):
    ann, ben, cho = server.people[:3]

    async def invite_and_cancel(host, guest):
        lobby = await server.slash(host, "thricewise start", opponent=guest)
        return lobby if lobby.private else await server.host(host, lobby, "Cancel")

    answers = [await invite_and_cancel(ann, ben) for _ in range(4)]
    assert "3 times in the past day" in answers[3].text and server.pings() == [ben.id] * 2
    await server.tap(cho, await server.slash(ann, "thricewise start", opponent=cho), "Decline")
    await server.restart()
    assert "Cho declined a game with you" in (await invite_and_cancel(ann, cho)).text
    answers = [await invite_and_cancel(ann, server.member(f"Guest {number}")) for number in range(17)]
    assert "cancelled" in answers[15].text and "20 invitations" in answers[16].text
    answers = [await invite_and_cancel(server.member(f"Host {number}"), ben) for number in range(8)]
    assert "cancelled" in answers[6].text and "as many invitations as one day allows" in answers[7].text
    await server.wait(DAY + 1)
    assert "cancelled" in (await invite_and_cancel(ann, ben)).text


async def test_games_lists_invitations_and_the_open_lobbies_that_i_can_see(server):
    ann, ben, cho, dev = server.people[:4]
    await server.slash(ann, "thricewise start")
    await server.slash(ann, "quincunx start", opponent=ben)
    await server.slash(ann, "centrifuge start", opponent=cho)
    await server.slash(ann, "ziggurat start", hidden_from(server, ben))
    await server.slash(ben, "ziggurat start")
    await server.start(people=[dev, ben])
    await server.more(dev, "Ask to cancel")
    listing = await server.slash(ben, "games")
    assert listing.labels == ["Join Quincunx 2", "Play Thricewise 6", "Lobby Ziggurat 5", "Join Thricewise 1"]
    assert re.search(
        r"against Dev\n0 : 0 · \*\*your move\*\*, due <t:\d+:R>; Dev asked to cancel", listing.text
    )
    assert "**Dev** asked to cancel" in (await server.panel(ben)).text
    assert "can't see" in (await server.tap_stale(ben, listing, "d1 join 4")).text
    assert "You're seated" in (await server.tap(ben, listing, "Join Thricewise 1")).text


async def test_a_lobby_in_a_private_thread_is_not_listed_outside_it(server):
    ann, ben = server.people[:2]
    thread = await server.private_thread(ann)
    await server.slash(ann, "thricewise start", thread)
    listing = await server.slash(ben, "games")
    assert "no open games" in listing.text
    assert "can't see" in (await server.tap_stale(ben, listing, "d1 join 1")).text


async def test_a_forgotten_hosts_lobby_passes_on_or_closes(server):
    ann, ben, cho = server.people[:3]
    shared = await server.tap(ben, await server.slash(ann, "thricewise start"), "Join")
    await server.slash(ann, "quincunx start", opponent=cho)
    await server.tap(ann, await server.slash(ann, "forget-me"), "Confirm")
    assert "cancelled" in server.table().text and "cancelled" in server.mentions(cho)[0].text
    assert "Cho is invited" in (await server.invite(ben, server.again(shared), cho)).text


async def test_games_in_a_direct_message_covers_all_my_servers(server):
    ann, ben, cho = server.people[:3]
    await server.start()
    abroad = Server(server.env, server.database, "Elsewhere")
    visitor = abroad.guild.add_member(ben.user, nick="Benny")
    await abroad.start("quincunx", [abroad.people[0], visitor])
    await abroad.slash(abroad.people[0], "centrifuge start")
    await server.slash(ann, "ziggurat start", hidden_from(server, ben))
    listing = server.answer(await ben.user.slash("games"))
    assert sorted(listing.labels) == ["Join Centrifuge 3", "Play Quincunx 2", "Play Thricewise 1"]
    assert "against Ann in Club" in listing.text and "against Ann in Elsewhere" in listing.text
    await server.tap(ben.user, listing, "Join Centrifuge 3")
    assert "**Benny**" in abroad.table().text
    outsiders = server.answer(await cho.user.slash("games"))
    assert "no longer exists" in (await server.tap_stale(cho.user, outsiders, "d1 join 3")).text


async def test_a_rematch_asked_for_in_a_direct_message_is_posted_where_the_game_was(server):
    ann, ben = server.people[:2]
    await server.slash(ben, "settings", notify="dm")
    await server.start()
    await server.resign(ann)
    result = await server.tap(ben, server.standing(ben)[0], "Result")
    answer = await server.tap(ben.user, result, "Rematch")
    assert "seated in the rematch" in answer.text and "Ann is invited" in server.table().text
    assert "Ben asks you for a rematch" in server.standing(ann)[0].text


async def test_next_game_goes_round_my_games_against_computers(server):
    ann = server.people[0]
    for _ in range(3):
        await server.start(people=1, computers=1, pace="none")
    panel, visited = await server.own_panel(ann), []
    for _ in range(3):
        await server.wait(5)
        panel = await server.tap(ann, await server.move(ann, panel=panel), "Next game")
        visited.append(panel.controls("step")[0][1].split()[2])
    assert visited == ["1", "2", "3"]


async def test_a_role_is_pinged_for_open_lobbies_with_a_cooldown(server):
    ann, ben = server.people[:2]
    mod, role = server.member("Mod", manage_guild=True), server.guild.create_role("Players", mentionable=True)

    async def pings_after_opening(**options):
        since = len(server.env.http_requests)
        lobby = await server.slash(ann, "thricewise start", **options)
        await server.wait(MINUTE + 1)
        posts = [r.json for r in server.env.http_requests[since:] if r.path.endswith("/messages")]
        return lobby, sum(
            list(map(int, post["allowed_mentions"].get("roles", ()))) == [role.id] for post in posts
        )

    assert (
        "everyone" in (await server.slash(mod, "server-settings", lobby_role=server.guild.default_role)).text
    )
    settings = await server.slash(mod, "server-settings", lobby_role=role)
    await server.tap(ann, await server.slash(ann, "thricewise start"), "Play the computer")
    assert (await pings_after_opening(opponent=ben))[1] == 0
    lobby, pings = await pings_after_opening()
    [call] = [each for each in server.alerts() if each.text.startswith(f"<@&{role.id}> Ann is looking")]
    await server.restart()
    assert pings == 1 and (await pings_after_opening())[1] == 0
    await server.tap(ben, call, "Join")
    await server.tap(ann, server.again(lobby), "Start")
    assert call.id not in [each.id for each in server.alerts()]
    await server.wait(HOUR)
    assert (await pings_after_opening())[1] == 1
    await server.tap(mod, settings, "Stop pinging")
    await server.wait(HOUR)
    assert (await pings_after_opening())[1] == 0
