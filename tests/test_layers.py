"""Imports run bot → render → rules, and each part of the bot keeps to its job."""

import ast
import doctest
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OUTSIDE = {"discord", "aiohttp", "bot.chat", "bot.cli"}


def sources(folder):
    paths = list((ROOT / folder).rglob("*.py"))
    assert paths
    return [(path, ast.parse(path.read_text(encoding="utf-8"))) for path in paths]


def imported(folder):
    """Each module that a folder imports, and each package above it."""
    names = set()
    for _, tree in sources(folder):
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {".".join(name.split(".")[:depth]) for name in names for depth in (1, 2)}


def beyond_the_standard_library(folder):
    return {name for name in imported(folder) if "." not in name} - sys.stdlib_module_names


def test_rules_need_nothing_and_pictures_only_pillow():
    assert beyond_the_standard_library("rules") == {"rules"}
    assert not imported("rules") & {"os", "io", "pathlib", "sys", "time", "sqlite3", "asyncio", "secrets"}
    assert beyond_the_standard_library("render") == {"rules", "render", "PIL", "isal"}


@pytest.mark.parametrize("folder", ["bot/store", "bot/tables", "bot/screens", "bot/wording"])
def test_what_stores_runs_and_words_games_knows_nothing_of_discord(folder):
    assert not imported(folder) & OUTSIDE


@pytest.mark.parametrize("folder", ["bot/chat", "bot/screens", "bot/tables", "bot/cli"])
def test_shared_code_holds_no_sql_and_no_games_rules(folder):
    assert not imported(folder) & {"rules.thricewise", "rules.quincunx", "rules.centrifuge", "rules.ziggurat"}
    for path, _ in sources(folder):
        assert not re.search(
            r"SELECT \S|INSERT (OR|INTO)|UPDATE \w+ SET|DELETE FROM",
            path.read_text("utf-8").replace("SELECT =", ""),
        ), path


def test_the_python_example_in_the_docs_runs():
    failed, tried = doctest.testfile(
        str(ROOT / "docs" / "records.md"), module_relative=False, encoding="utf-8"
    )
    assert tried > 0 and failed == 0
