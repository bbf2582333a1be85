"""The `decktet` command, and the files that it reads."""

import inspect
import json
import os
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot import create_bot
from bot.cli import config, main, record_files
from bot.store import files
from rules import BadRecord, RulesError
from rules.registry import GAMES
from tests.cases import RECORDS, random_game, worked_games

ROOT = Path(__file__).parents[3]
GAME = worked_games("thricewise")[-2]
ROUTER = create_bot(Path("never-opened.db")).core.router
TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.made-up.for_these_tests"


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in (config.TOKEN, config.DATABASE):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def replay(capsys):
    def run(content, *flags, command="replay"):
        Path("in.json").write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main([command, "in.json", *flags])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def in_order(state):
    return {**state, "legal": {seat: sorted(moves) for seat, moves in state["legal"].items()}}


@pytest.mark.parametrize("name", GAMES)
def test_replay_prints_what_each_worked_game_expects(name, replay, capsys):
    status, states = replay((RECORDS / f"{name}.jsonl").read_bytes(), "--json", "--picture", "out.png")
    assert status == 0 and Image.open("out.png").width == 720
    assert list(map(in_order, states)) == [in_order(game["expect"]) for game in worked_games(name)]
    assert main(["replay", "in.json"]) == 0
    words = capsys.readouterr().out
    assert "Game over. Won by" in words and "**" not in words


def test_replay_reads_standard_input_and_tells_the_game():
    env = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    told = subprocess.check_output(
        [sys.executable, "-m", "bot", "replay", "-"], input=json.dumps(GAME).encode(), env=env
    )
    assert "Seat 0 placed Crown ☀️ at g5: +16 (straight e5–g5 +8, ☀️ Suns flush e5–g5 +8)." in told.decode()


@pytest.mark.parametrize(
    "save",
    [
        lambda: b"\xef\xbb\xbf" + f"{json.dumps(GAME)}\r\n\r\n".encode() * 2,
        lambda: (f"{json.dumps(GAME)}\r\n" * 2).encode("utf-16"),
        lambda: (f"{json.dumps(GAME)}\n" * 2).encode("utf-16-be"),
        lambda: f"{json.dumps(GAME, indent=2)}\n" * 2,
        lambda: f"{json.dumps(GAME, indent=0)}\r" * 2,
        lambda: f"{json.dumps(GAME).lower()}\n" * 2,
        lambda: (
            (json.dumps({**GAME, "names": ["Zoë {", "]"]}, ensure_ascii=False) + "\n").encode("cp1252") * 2
        ),
    ],
    ids=["bom-crlf", "utf-16", "utf-16-unmarked", "indented", "flat", "lower-case", "code-page"],
)
def test_records_read_the_same_however_they_were_saved(replay, save):
    status, states = replay(save(), "--json")
    assert (status, list(map(in_order, states))) == (0, [in_order(GAME["expect"])] * 2)


@pytest.mark.parametrize("blank", ["\n", "\r", " \r\n"], ids=repr)
def test_blank_lines_never_reach_the_line_by_line_reading_and_others_are_limited(blank, capsys):
    Path("in.json").write_bytes(f"[]{blank * 3_000_000}[]".encode())
    assert record_files.read_text("in.json").count("\n") == 1
    Path("in.json").write_bytes(f"[{blank}".encode() * 2_000_001)
    assert main(["replay", "in.json"]) == 1 and "2,000,000 lines" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "unknown format 2"),
        ({"format": True}, '"format" must be a whole number'),
        ({"revision": 2}, "unknown revision 2"),
        ({"game": "chess"}, "unknown game 'chess'"),
        ({"players": 6}, "2 to 5 players"),
        ({"seed": 7}, '"seed" must be text'),
        ({"options": {"flush": True}}, "no option 'flush'"),
        ({"options": {"overlaps": 1}}, "true or false"),
        ({"shuffles": {"deal": ["1M", "1m"]}}, "1M twice"),
        ({"shuffles": {"deal": ["0"]}}, "not part of it"),
        ({"moves": ["0 pick NS", 3]}, "move 2 must be text"),
        ({"moves": ["pick NS"]}, "move 1 ('pick NS'): a move starts with its seat"),
        ({"moves": ["0 take NS"]}, "not written like a move"),
        ({"moves": ["0 pick NS", "1 pick NS"]}, "move 2 ('1 pick NS'): it is not legal"),
        ({"moves": ["2 pick NS"]}, "no seat 2"),
        (
            {
                **(done := worked_games("thricewise")[1]),
                "shuffles": {},
                "moves": [*done["moves"], "0 pick NS"],
            },
            "over",
        ),
        ({"moves": ["0 pick NS"] * 10_001}, "10,000 moves"),
        ({"notes": "x" * 10**6}, "1,000,000 characters"),
        ('{"format": 1, "moves": [', "not valid JSON"),
        ("[" * 10**5, "nested 32 deep"),
        ("[]", "must be a JSON object"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_bad_record_names_its_cause_and_the_others_are_still_answered(replay, change, cause):
    bad = change if isinstance(change, str) else json.dumps({**GAME, **change})
    status, [error, state] = replay(f"{bad}\n{json.dumps(GAME)}\n", "--json")
    assert status == 1 and cause in error["error"] and state["scores"] == [16, 0]


@pytest.mark.parametrize("level", ["easy", "normal", "strong", "hard"])
def test_suggest_repeats_in_another_process_and_refuses_a_finished_game(replay, level):
    games = [next(game for game in worked_games(name) if game["expect"]["waiting"]) for name in GAMES]
    flags = "--level", level, "--seed", "3"
    status, answers = replay(
        "\n".join(map(json.dumps, [*games, worked_games("thricewise")[1]])), *flags, command="suggest"
    )
    assert status == 1 and "over" in answers[-1]["error"]
    for game, answer in zip(games, answers, strict=False):
        seat, _, move = answer["move"].partition(" ")
        assert int(seat) == game["expect"]["waiting"][0] and move in game["expect"]["legal"][seat]
    env = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONHASHSEED": "99"}
    again = subprocess.run(
        [sys.executable, "-m", "bot", "suggest", "in.json", *flags], env=env, capture_output=True
    )
    assert list(map(json.loads, again.stdout.splitlines())) == answers


# The usual text, without the seconds that it takes to find what UTF-8 can encode.
TEXT = st.text(st.characters(exclude_categories=["Cs"]))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT | st.just("deal"), inner, max_size=3),
    max_leaves=5,
)
WORDS = st.sampled_from(
    ["0", "1", "pick", "place", "play", "attack", "remodel", "NS", "1.4", "+", "d7", "²", "-1"]
)


@given(st.sampled_from([*GAME, "options", "revision"]), JSON, st.binary(max_size=4), st.integers(0, 400))
def test_fuzzed_records_replay_or_are_refused(key, value, noise, at):
    clean = json.dumps({**GAME, key: value}).encode()
    for saved in (clean, clean[:at] + noise + clean[at:]):
        for text in record_files.split(record_files.decode(saved)):
            try:
                assert len(record_files.parse(text).replay().scores) >= 2
            except BadRecord as error:
                assert 0 < len(str(error)) < 300


@cache
def positions_of(name):
    return random_game((name, 2, {}), 1)[:-1]


@given(st.sampled_from(list(GAMES)), st.data())
def test_a_fuzzed_move_is_the_legal_move_that_it_spells_or_is_refused(name, data):
    position = positions_of(name)[data.draw(st.integers(0, len(positions_of(name)) - 1))]
    seat = position.waiting[0]
    legal = {tuple(move.lower().split()): move for move in position.legal_moves(seat)}
    move = data.draw(st.sampled_from(list(legal.values())))
    recased = [data.draw(st.sampled_from([word, word.lower(), word.upper()])) for word in move.split()]
    respelled = data.draw(st.text(" \t", min_size=1, max_size=3)).join(["", *recased, ""])
    assert position.play(seat, respelled).history[-1].move == move

    at = data.draw(st.integers(0, len(recased) - 1))
    spoiled = " ".join([*recased[:at], data.draw(WORDS | TEXT), *recased[at + 1 :]])
    if spelled := legal.get(tuple(spoiled.lower().split())):
        assert position.play(seat, spoiled).history[-1].move == spelled
    else:
        with pytest.raises(RulesError):
            position.play(seat, spoiled)


@given(
    st.sampled_from(list(ROUTER.routes.values())),
    st.lists(WORDS | TEXT | st.integers().map(str), max_size=5),
)
def test_fuzzed_controls_fit_their_handlers_or_are_refused(route, words):
    if (arguments := route.arguments(words)) is not None:
        bound = inspect.signature(route.handler).bind("the tap", *arguments)
        for name, value in bound.arguments.items():
            is_number = bound.signature.parameters[name].annotation is int
            assert isinstance(value, int) == is_number and (not is_number or 0 <= value < 2**63)


@pytest.mark.parametrize(
    "saved",
    [
        f"\ufeffDISCORD_TOKEN={TOKEN}\r\n".encode(),
        f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16"),
        f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"),
        f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-32"),
        f"# one file\r\ufeffDISCORD_TOKEN={TOKEN}\r\r\n\x1a".encode(),
        f"# Zoë's bot\nDISCORD_TOKEN={TOKEN}".encode("cp1252"),
        f'  export DISCORD_TOKEN = "{TOKEN}"  # mine\n'.encode(),
        f"DISCORD_TOKEN='Bot {TOKEN} '\n".encode(),
        f'OTHER="unclosed\nDISCORD_TOKEN=\nDISCORD_TOKEN=“{TOKEN}”\n'.encode(),
    ],
)
def test_an_env_file_as_people_save_it(saved, monkeypatch):
    Path(".env").write_bytes(saved)
    assert config.load() == config.Config(TOKEN, Path("decktet.db"))
    monkeypatch.setenv(config.TOKEN, "from.the.environment")
    assert config.load().token == "from.the.environment"


def test_a_seed_or_path_in_an_unknown_code_page_is_refused_not_guessed(replay):
    status, [answer] = replay(
        json.dumps({**GAME, "seed": "Zoë"}, ensure_ascii=False).encode("cp1252"), "--json"
    )
    assert status == 1 and "UTF-8" in answer["error"]
    Path(".env").write_bytes("DECKTET_DATABASE=Zoë.db".encode("cp1252"))
    with pytest.raises(config.Problem, match="UTF-8"):
        config.load()


@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_a_windows_path_keeps_its_backslashes(quote):
    Path(".env").write_text(f"DECKTET_DATABASE={quote}C:\\bots\\new\\table.db{quote}")
    assert str(config.load().database) == "C:\\bots\\new\\table.db"


def test_run_says_what_to_do_without_a_token_or_with_a_database_in_use(capsys):
    Path(".env").write_bytes((ROOT / ".env.example").read_bytes())
    assert main(["run"]) == 1
    assert "Reset Token" in capsys.readouterr().err and not Path("decktet.db").exists()
    Path(".env").write_text(f"DISCORD_TOKEN: {TOKEN}")
    assert main(["run"]) == 1
    assert (error := capsys.readouterr().err).startswith("decktet: Line 1") and TOKEN not in error
    with (
        closing(files.claim(Path("decktet.db"))),
        pytest.raises(files.DatabaseProblem, match="Another"),
    ):
        files.claim(Path("decktet.db"))


def test_doctor_offline(capsys, monkeypatch):
    assert main(["doctor", "--offline"]) == 0
    monkeypatch.setenv(config.TOKEN, TOKEN)
    assert main(["doctor", "--offline"]) == 0
    said = capsys.readouterr().out
    # View Channel, Send Messages, Attach Files, Create Public Threads and Send Messages in Threads.
    assert (
        f"permissions={2**10 + 2**11 + 2**15 + 2**35 + 2**38}" in said
        and "client_id=123456789012345678" in said
    )
    assert TOKEN not in said and not Path("decktet.db").exists()
    Path("decktet.db").write_text("not a database, but long enough to have been one" * 9)
    assert main(["doctor", "--offline"]) == 1
    assert "FAILED  database" in capsys.readouterr().out
