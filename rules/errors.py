"""Mistakes in what a caller asked for. Each message can be shown to a person as it is."""


class RulesError(ValueError):
    pass


class BadSetup(RulesError):
    """The players, options or stacked cards make no game."""

    def __init__(self, reason: str, **parts: object) -> None:
        super().__init__(reason.format_map(parts) if parts else reason)
        self.reason, self.parts = reason, parts  # apart, for whoever says it in another language


class MalformedMove(RulesError):
    """The text is not written like any move of the game."""


class IllegalMove(RulesError):
    """The move is well written but not allowed now."""


class BadRecord(RulesError):
    """A record can't be read or doesn't replay."""

    move_number: int | None = None  # from 1, if a move is at fault


def quoted(value: object) -> str:
    """Someone's input, made short and printable for a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:59] + "…"
