"""Just enough of Discord's REST API and gateway, with latency, rate limits, nonces and faults."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web
from discord.utils import time_snowflake, utcnow

from bot.games.card_words import suit_artwork

TOKEN = "MTAw.stand-in.token-of-the-stand-in"
APP = 100
EPHEMERAL = 64
HIDDEN_KINDS = (0, 2, 4, 13, 15)  # text, voice, category, stage and forum
_TO_POST = 1 << 10 | 1 << 11 | 1 << 15  # view, send and attach
_WHEN = "2026-01-01T00:00:00+00:00"


def user_of(user):
    return {"id": str(user), "username": f"Player {user}", "discriminator": "0", "avatar": None}


def member_of(user):
    return {"user": user_of(user), "roles": [], "joined_at": _WHEN, "flags": 0}


_UNICODE = {name: suits for suits, (name, _) in suit_artwork().items()}


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


def text_of(message):
    """With the suits in Unicode, as screens are written."""
    words = "\n".join(each["content"] for each in walk(message["components"]) if "content" in each)
    return re.sub(r"<:(\w+):\d+>", lambda emoji: _UNICODE[emoji[1]], words)


def reply(body, status=200, **headers):
    headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}
    return web.Response(
        body=json.dumps(body), status=status, headers={"Content-Type": "application/json", **headers}
    )


def error(status, code=0):
    return reply({"code": code, "message": "from the stand-in"}, status)


def too_many(seconds, everywhere=False, code=0):
    body = {"retry_after": seconds, "global": everywhere, "code": code, "message": "slow down"}
    return reply(body, 429, Via="1.1 stand-in")


def blocked(seconds):
    """Cloudflare's answer, which has no Via."""
    headers = {"Retry-After": str(seconds)} if seconds else {}
    return web.Response(text="error code: 1015", status=429, headers=headers)


@dataclass
class Fault:
    """`kind` is a status, "blocked", "reset" (before the request takes effect), "lost" (after) or "hang"."""

    pattern: str  # searched for in "METHOD /path"
    kind: int | str
    code: int = 0
    times: float = 1
    seconds: float = 0.3  # that a 429 or a block asks for


@dataclass
class Tap:
    channel: int
    source: dict | None
    sent: float = field(default_factory=time.monotonic)
    acknowledged: float | None = None
    answered: float | None = None
    original: dict | None = None
    answer: asyncio.Future = field(default_factory=lambda: asyncio.get_running_loop().create_future())

    def finish(self, message):
        if not self.answer.done():
            self.answered = time.monotonic()
            self.answer.set_result(message)


class Discord:
    def __init__(self, guilds=1, latency=0.0, shards=1):
        self.emojis = []
        self.guilds, self.latency, self.shards = (
            [guild_id(number) for number in range(guilds)],
            latency,
            shards,
        )
        self.messages, self.deleted, self.taps, self.faults = {}, set(), {}, []
        self.counts = Counter()  # of all "requests", "limited" ones, "429"s and "identify"s
        self.logins_left, self.commands, self.sockets = 1000, [], {}
        self._ids, self._sequence = count(time_snowflake(utcnow())), count(1)
        self._nonces, self._recent, self._buckets = {}, deque(), defaultdict(lambda: [0, 0])

    async def __aenter__(self):
        app = web.Application(client_max_size=2**24)
        app.add_routes([web.get("/gateway", self._gateway), web.route("*", "/api/v10/{path:.*}", self._rest)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        self.gateway = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def _shard(self, guild):
        return (guild >> 22) % self.shards

    async def emit(self, socket, name, data):
        await socket.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            operation, data = (json.loads(frame.data)[key] for key in ("op", "d"))
            if operation == 1:
                await socket.send_json({"op": 11})
            elif operation == 6:
                self.sockets[int(data["session_id"])] = socket
                await self.emit(socket, "RESUMED", {})
            elif operation == 2:
                await self._identified(socket, data.get("shard", [0])[0])
        return socket

    async def _identified(self, socket, shard):
        self.counts["identify"] += 1
        self.sockets[shard] = socket
        guilds = [guild for guild in self.guilds if self._shard(guild) == shard]
        ready = {"user": user_of(APP), "session_id": str(shard), "shard": [shard, self.shards]}
        ready |= {"guilds": [{"id": str(guild), "unavailable": True} for guild in guilds]}
        ready |= {"resume_gateway_url": self.gateway, "application": {"id": str(APP), "flags": 0}}
        await self.emit(socket, "READY", ready)
        for guild in guilds:
            channels = [channel_of(guild + 1 + number) for number in range(10)]
            channels += [hidden_channel(guild + 20 + kind, kind) for kind in HIDDEN_KINDS]
            await self.emit(
                socket,
                "GUILD_CREATE",
                {
                    "id": str(guild),
                    "name": "Club",
                    "channels": channels,
                    "roles": [{"id": str(guild), "name": "@everyone", "permissions": str(_TO_POST)}],
                    "members": [member_of(APP)],
                    "member_count": 50,
                    "unavailable": False,
                },
            )

    async def tap(self, guild, channel, user, data, source=None):
        """Send an interaction: a control's if it has a source message, else a command's."""
        number = next(self._ids)
        tap = self.taps[str(number)] = Tap(channel, source)
        member = member_of(user) | {"permissions": "0"}
        payload = {"id": str(number), "application_id": str(APP), "token": f"secret-{number}", "version": 1}
        payload |= {"type": 3 if source else 2, "guild_id": str(guild), "member": member, "data": data}
        payload |= {
            "channel": channel_of(channel),
            "app_permissions": str(2**40 - 1),
            "attachment_size_limit": 10**7,
        }
        await self.emit(
            self.sockets[self._shard(guild)],
            "INTERACTION_CREATE",
            payload | ({"message": source} if source else {}),
        )
        return tap

    def message(self, channel, body, number=None):
        number = number or next(self._ids)
        message = {
            "id": str(number),
            "channel_id": str(channel),
            "author": user_of(APP),
            "type": 0,
            "content": body.get("content") or "",
        }
        message |= {"attachments": [], "embeds": [], "mentions": [], "mention_roles": [], "timestamp": _WHEN}
        message |= {"flags": body.get("flags", 0), "components": body.get("components", [])}
        if not message["flags"] & EPHEMERAL:
            self.messages[number] = message
        return message

    async def _rest(self, request):
        method, path = request.method, "/" + request.match_info["path"]
        self.counts["requests"] += 1
        try:
            raw = await request.read()
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response()
        if request.content_type.startswith("multipart"):
            raw = raw.split(b"\r\n\r\n", 1)[1].split(b"\r\n--", 1)[0]
        await asyncio.sleep(self.latency / 2)
        fault = next(
            (f for f in self.faults if f.times > 0 and re.search(f.pattern, f"{method} {path}")), None
        )
        if fault:
            fault.times -= 1
        if not fault or fault.kind == "lost":
            response = self._answer(request, path.split("/")[1:], json.loads(raw or "{}"))
        if fault and fault.kind in ("reset", "lost", "hang"):
            await asyncio.sleep(60 if fault.kind == "hang" else 0)
            request.transport and request.transport.abort()
            return web.Response()
        if fault and fault.kind == "blocked":
            return blocked(fault.seconds)
        if fault:
            return too_many(fault.seconds) if fault.kind == 429 else error(fault.kind, fault.code)
        await asyncio.sleep(self.latency / 2)
        return response

    def _answer(self, request, path, body):
        match path:
            case ["interactions", number, _, "callback"]:
                return self._callback(self.taps[number], number, body)
            case ["webhooks", _, token, *rest]:
                return self._webhook(self.taps[token.removeprefix("secret-")], request.method, rest, body)
        if request.headers.get("Authorization") not in (f"Bot {TOKEN}", "Bot any.token"):
            return error(401)
        now = time.monotonic()
        while self._recent and self._recent[0] < now - 1:
            self._recent.popleft()
        if len(self._recent) >= 50:
            self.counts["429"] += 1
            return too_many(1, everywhere=True)
        self._recent.append(now)
        self.counts["limited"] += 1
        match path:
            case ["channels", channel, "messages", *number]:
                return self._in_channel(request.method, int(channel), int(*number), body, now)
            case ["guilds", _, "members", user]:
                return reply(member_of(int(user)))
            case ["users", "@me"]:
                return reply(user_of(APP))
            case ["oauth2", "applications", "@me"]:
                about = {"id": str(APP), "name": "bot", "description": "", "icon": None, "verify_key": ""}
                return reply(
                    about | {"bot_public": True, "bot_require_code_grant": False, "owner": user_of(1)}
                )
            case ["gateway", "bot"]:
                logins = {
                    "total": 1000,
                    "remaining": self.logins_left,
                    "reset_after": 8.64e7,
                    "max_concurrency": 1,
                }
                return reply({"url": self.gateway, "shards": self.shards, "session_start_limit": logins})
            case ["applications", _, "emojis"]:
                if request.method == "GET":
                    return reply({"items": self.emojis})
                self.emojis.append({"id": str(APP + len(self.emojis) + 1), "name": body["name"]})
                return reply(self.emojis[-1])
            case ["applications", _, "commands"]:
                if request.method == "PUT":
                    self.commands = [
                        {"description": "", **each, "id": "1", "application_id": str(APP)} for each in body
                    ]
                return reply(self.commands)
        return error(404)

    def _in_channel(self, method, channel, number, body, now):
        bucket = self._buckets[method, channel]  # five of each kind in five seconds
        bucket[:] = (now + 5, 1) if bucket[0] <= now else (bucket[0], bucket[1] + 1)
        if bucket[1] > 5:
            self.counts["429"] += 1
            return too_many(bucket[0] - now)
        limits = {
            "X_RateLimit_Limit": 5,
            "X_RateLimit_Remaining": 5 - bucket[1],
            "X_RateLimit_Bucket": method,
        }
        limits["X_RateLimit_Reset_After"] = round(bucket[0] - now + 0.001, 3)
        if number in self.deleted:
            return error(404, 10008)
        if method == "DELETE":
            self.delete(number)
            return reply(None, **limits)
        if method == "PATCH":
            return reply(self.message(channel, body, number), **limits)
        if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
            self._nonces[body.get("nonce")] = self.message(channel, body)
        return reply(self._nonces[body.get("nonce")], **limits)

    def delete(self, number):
        self.messages.pop(number, None)
        self.deleted.add(number)

    def _callback(self, tap, number, body):
        if tap.acknowledged:
            return error(400, 40060)
        tap.acknowledged = time.monotonic()
        if tap.acknowledged - tap.sent > 3:
            return error(404, 10062)
        kind, data = body["type"], body.get("data", {})
        tap.original = self.message(tap.channel, data) if kind in (4, 5) else tap.source
        if kind in (4, 7):
            tap.original["components"] = data["components"]
            tap.finish(tap.original)
        shown = {"id": number, "type": 3, "response_message_id": tap.original["id"]}
        resource = {"type": kind, "message": tap.original} if kind in (4, 7) else {"type": kind}
        return reply({"interaction": shown, "resource": resource})

    def _webhook(self, tap, method, rest, body):
        if method == "DELETE":
            self.delete(int(tap.original["id"]))
            return reply(None)
        message = tap.original if rest == ["messages", "@original"] else self.message(tap.channel, body)
        if message is None:
            return error(404, 10015)
        message["components"] = body["components"]
        tap.finish(message)
        return reply(message)


def guild_id(number):
    """Its channels are the next ten numbers."""
    return (number + 1) << 22


def channel_of(channel):
    return {"id": str(channel), "type": 0, "name": "games", "position": 0, "permission_overwrites": []}


def hidden_channel(channel, kind):
    """The least that might be told of a channel that the bot can't see."""
    return {"id": str(channel), "type": kind, "flags": 1 << 17, "permission_overwrites": None}
