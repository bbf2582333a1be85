"""Game records, format 1 (docs/records.md)."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from rules.cards import CARDS, Cards
from rules.dealer import Dealer
from rules.errors import BadRecord, MalformedMove, RulesError, quoted
from rules.position import Position
from rules.registry import ruleset

FORMAT = 1
MAX_MOVES = 10_000
_KEYS = ("format", "revision", "game", "players", "options", "seed", "shuffles", "moves")
_TYPE_NAMES = {int: "a whole number", str: "text", list: "a list", dict: "an object"}
_MOVE = re.compile(r"\s*([0-9]{1,3})\s+(\S.*)", re.DOTALL)
T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class Record:
    game: str
    players: int
    seed: str
    moves: tuple[str, ...] = ()  # each with its seat: "0 pick NS"
    options: Mapping[str, Any] = field(default_factory=dict)
    revision: int = 1
    shuffles: Mapping[str, Cards] = field(default_factory=dict)
    extras: Mapping[str, Any] = field(default_factory=dict)  # carried along, ignored by the rules

    @staticmethod
    def from_json(data: object) -> "Record":
        """Read a parsed JSON value. Raises BadRecord."""
        if not isinstance(data, dict):
            raise BadRecord(f"a record must be a JSON object, not {quoted(data)}")
        if (version := _typed(data, "format", int)) != FORMAT:
            raise BadRecord(f"unknown format {quoted(version)}; this release reads format {FORMAT}")
        game, players = _typed(data, "game", str), _typed(data, "players", int)
        seed, moves = _typed(data, "seed", str), _typed(data, "moves", list)
        if re.search("[\ud800-\udfff]", seed):
            raise BadRecord('"seed" must be text that UTF-8 can hold')
        if len(moves) > MAX_MOVES:
            raise BadRecord(f"a record may hold {MAX_MOVES:,} moves, and this one has {len(moves):,}")
        for number, move in enumerate(moves, 1):
            if not isinstance(move, str):
                raise BadRecord(f"move {number} must be text, not {quoted(move)}")
        shuffles = _typed(data, "shuffles", dict, {})
        return Record(
            game=game,
            players=players,
            seed=seed,
            moves=tuple(moves),
            options=_typed(data, "options", dict, {}),
            revision=_typed(data, "revision", int, 1),
            shuffles={label: _stacked(label, codes) for label, codes in shuffles.items()},
            extras={key: value for key, value in data.items() if key not in _KEYS},
        )

    def to_json(self) -> dict[str, Any]:
        shuffles = {label: [card.code for card in cards] for label, cards in self.shuffles.items()}
        return {
            "format": FORMAT,
            "revision": self.revision,
            "game": self.game,
            "players": self.players,
            "options": dict(self.options),
            "seed": self.seed,
            **({"shuffles": shuffles} if shuffles else {}),
            "moves": list(self.moves),
            **self.extras,
        }

    def positions(self) -> Iterator[Position]:
        """The opening position, then the one after each move. Raises BadRecord."""
        try:
            rules = ruleset(self.game, self.revision)
            setup = rules.game.setup(self.players, self.options)
            position = Position.opening(rules, setup, Dealer(self.seed, self.shuffles))
        except RulesError as error:
            raise BadRecord(str(error)) from error
        yield position
        for number, text in enumerate(self.moves, 1):
            try:
                if not (parts := _MOVE.fullmatch(text)):
                    raise MalformedMove("a move starts with its seat's number and a space")
                position = position.play(int(parts[1]), parts[2])
            except RulesError as error:
                bad = BadRecord(f"move {number} ({quoted(text)}): {error}")
                bad.move_number = number
                raise bad from error
            yield position

    def replay(self) -> Position:
        """The last position. Raises BadRecord."""
        for position in self.positions():
            last = position
        return last


def _typed(data: Mapping[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    if key not in data:
        if default is None:
            raise BadRecord(f'"{key}" is missing')
        return default
    value = data[key]
    if type(value) is not kind:
        raise BadRecord(f'"{key}" must be {_TYPE_NAMES[kind]}, not {quoted(value)}')
    return value


def _stacked(label: str, codes: object) -> Cards:
    if not isinstance(codes, list):
        raise BadRecord(f"the shuffle {quoted(label)} must be a list of cards, not {quoted(codes)}")
    cards = []
    for code in codes:
        card = CARDS.get(code.strip().upper()) if isinstance(code, str) else None
        if card is None:
            raise BadRecord(f"the shuffle {quoted(label)} lists {quoted(code)}, which is not a card")
        if card in cards:
            raise BadRecord(f"the shuffle {quoted(label)} lists {card.code} twice")
        cards.append(card)
    return tuple(cards)
