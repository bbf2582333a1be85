"""What to do about each of Discord's refusals, by its code."""

from render.language import lazy

_MY_FAULT = lazy("That is a fault of mine: please report it to whoever runs me.")
_TOO_LATE = lazy("I answered too late. The computer that runs me may be overloaded, or its network slow.")
_OTHERWISE = lazy("Try again in a few minutes, and if it still fails, report it to whoever runs me.")
_NO_DM = lazy(
    "Allow direct messages from this server, in its Privacy Settings. Until then alerts come by mention."
)
_REMEDIES = {
    10003: lazy("The channel has been deleted."),
    10008: lazy("Someone, or another bot, deleted the message."),
    10015: _TOO_LATE,
    10062: _TOO_LATE,
    20009: lazy("The server's media filter took a picture for something else. Games go on in words."),
    40003: lazy("I have opened too many direct messages lately. Try again later."),
    40005: _MY_FAULT,
    50001: lazy(
        "Allow me View Channel here. In a private thread, mention me; in a voice channel, allow Connect."
    ),
    50007: _NO_DM,
    50013: lazy(
        "Allow me Send Messages and Attach Files here, and for threads, Create Public Threads and Send "
        "Messages in Threads."
    ),
    50027: _TOO_LATE,
    50035: _MY_FAULT,
    50083: lazy("The thread is archived. Any message in it opens it again."),
    50278: _NO_DM,
    160005: lazy("The thread is locked. A moderator can unlock it."),
    160006: lazy("The server has too many active threads. Until some close, games stay in their channels."),
    200000: lazy("The server's AutoMod blocked it, perhaps for a name. A moderator can exempt my role."),
    400001: lazy("Discord has limited this server's uploads. Until that ends, games are shown in words."),
}
_REMEDIES[200001] = _REMEDIES[200000]  # for a thread's name


def remedy(code: int) -> str:
    return _REMEDIES.get(code, _OTHERWISE)()
