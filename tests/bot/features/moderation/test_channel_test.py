"""Test this channel."""

import pytest

from tests.bot.sim import direct_and_deferred

STEPS = [
    "permissions",
    "picture in a deferred reply",
    "picture in a follow-up",
    "private picture edited",
    "table posted",
    "table edited",
    "thread",
    "alert posted and removed",
    "direct message",
]


async def run_test(server, mod, channel=None):
    """The report's lines, from the first step to the versions."""
    settings = await server.slash(mod, "server-settings", channel)
    result = await mod.click(settings.message, label="Test this channel")
    assert result.acknowledged and "server's settings" in server.again(settings).text
    [report] = [each for each in server.private(channel) if "Channel test" in each.text]
    assert not report.pictures and str(mod.id) not in report.text
    return report.text.partition("\n-# For")[0].splitlines()[1:]


def is_clean(server, mod):
    places = [server.channel, mod.user.dm_channel, *server.channel.threads]
    public = [each for place in places for each in place.history() if not each.is_system()]
    return not public and not any(each.pictures for each in server.private())


@direct_and_deferred
async def test_every_step_is_made_for_real_and_cleared_away(server, mod):
    *said, versions = await run_test(server, mod)
    assert said == [f"✅ {step}" for step in STEPS] and "decktet-bot 0." in versions
    assert is_clean(server, mod) and not server.channel.threads and server.pings() == [mod.id]
    callbacks = [each.json for each in server.env.http_requests if each.path.endswith("/callback")]
    assert callbacks[-1] == {"type": 5, "data": {"flags": 64}}
    assert server.sql("SELECT count(*) FROM games") == [(0,)]


@pytest.mark.parametrize(
    ("step", "method", "path", "code", "remedy"),
    [
        ("picture in a deferred reply", "PATCH", "/webhooks/*/@original", 50035, "report it"),
        ("picture in a follow-up", "POST", "/webhooks/*", 400001, "uploads"),
        ("private picture edited", "PATCH", "/webhooks/*/messages/[0-9]*", 20009, "media filter"),
        ("table posted", "POST", "/channels/*/messages", 200000, "AutoMod"),
        ("table edited", "PATCH", "/channels/*", 10008, "deleted"),
        ("alert posted and removed", "DELETE", "/channels/*", 50001, "View Channel"),
        ("thread", "POST", "/channels/*/threads", 160006, "too many active threads"),
        ("direct message", "POST", "/users/@me/channels", 50007, "Privacy Settings"),
    ],
)
async def test_a_step_that_fails_has_its_code_and_remedy_and_the_rest_go_on(
    server, mod, step, method, path, code, remedy
):
    server.env.inject_error(method, path, status=400, code=code)
    said = await run_test(server, mod)
    [failed] = [line for line in said if line.startswith("❌")]
    assert failed.startswith(f"❌ {step} failed: HTTP 400, code {code}. ") and remedy in failed
    assert all(any(each in line for line in said) for each in STEPS)
    assert is_clean(server, mod) or method == "DELETE"


async def test_one_cause_of_several_failures_is_explained_once(server, mod):
    server.refuse("attachment://", 400001)
    failed = [line for line in await run_test(server, mod) if line.startswith("❌")]
    assert "uploads" in failed[0] and [line.endswith("failed: as above") for line in failed[1:]] == [True] * 3


async def test_with_only_the_invite_links_permissions_the_empty_thread_is_archived(server, mod):
    channel = await server.channel_where_bot(manage_threads=False)
    said = await run_test(server, mod, channel)
    [thread] = channel.threads
    assert server.env.backend.get_channel(thread.id).thread_metadata.archived and not thread.history()
    assert "it is archived" in said[-2] and not any("❌" in line for line in said)


async def test_it_names_a_missing_permission_and_is_limited_and_for_managers(server, mod):
    channel = await server.channel_where_bot(send_messages=False)
    said = await run_test(server, mod, channel)
    assert "permissions failed: I can't run a game in this channel without **Send Messages**" in said[0]
    assert "➖ table edited skipped: there is no table" in said
    settings = await server.slash(mod, "server-settings")
    assert "Manage Server" in (await server.tap_stale(server.people[0], settings, "d1 test")).text
    for _ in range(2):
        await mod.click(settings.message, label="Test this channel")
    assert "too many tests" in (await server.tap(mod, settings, "Test this channel")).text
