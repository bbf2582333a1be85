"""Splitting a file into records, so that a bad one spoils no other."""

import json
import re
import sys
from collections.abc import Iterator
from itertools import accumulate

from bot.cli.config import Problem
from bot.cli.text_files import UNREADABLE, decode
from bot.limits import RECORD_BYTES, RECORD_FILE_BYTES, RECORD_FILE_LINES, RECORD_NESTING
from rules import BadRecord, Record

_BLANK_LINES = re.compile(r"\n\s*\n")
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')


def read_text(name: str) -> str:
    try:
        with open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-") as file:
            data = file.read(RECORD_FILE_BYTES + 1)
    except OSError as error:
        raise Problem(f"Can't read {name}: {error.strerror}.") from error
    if len(data) > RECORD_FILE_BYTES:
        raise Problem(f"{name} is over the limit of {RECORD_FILE_BYTES // 10**6} MB. Split it up.")
    if not (text := _BLANK_LINES.sub("\n", decode(data).strip())):
        raise Problem(f"{name} holds no records.")
    if text.count("\n") >= RECORD_FILE_LINES:
        raise Problem(f"{name} is over the limit of {RECORD_FILE_LINES:,} lines. Split it up.")
    return text


def _steps(text: str) -> list[int]:
    """1 for each bracket that opens, and -1 for each that closes."""
    return [1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", _STRING.sub("", text))]


def split(text: str) -> Iterator[str]:
    """Each record's text: a line, or the lines of an indented record."""
    lines: list[str] = []
    depth = 0
    for line in text.split("\n"):
        if not line.strip():
            continue
        if lines and (depth <= 0 or line.startswith("{")):
            yield "\n".join(lines)
            lines, depth = [], 0
        lines.append(line)
        depth += sum(_steps(line)) if len(line) <= RECORD_BYTES else 0
    if lines:
        yield "\n".join(lines)


def parse(text: str) -> Record:
    if len(text) > RECORD_BYTES:
        raise BadRecord(f"a record may be {RECORD_BYTES:,} characters long, and this one is {len(text):,}")
    if max(accumulate(_steps(text)), default=0) > RECORD_NESTING:
        raise BadRecord(f"a record may be nested {RECORD_NESTING} deep, and this one is deeper")
    try:
        data = json.loads(text.strip())
    except ValueError as error:
        raise BadRecord(f"not valid JSON: {str(error).partition(';')[0]}") from error
    record = Record.from_json(data)
    if UNREADABLE in text and UNREADABLE in record.seed:  # it would deal other cards
        raise BadRecord('"seed" has letters that aren\'t UTF-8; save the file as UTF-8')
    return record
