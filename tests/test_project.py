"""Whether the docs are true."""

import doctest
import re
from pathlib import Path

from bot.app import FEATURES
from tests.released.kept import REMOVABLE

ROOT = Path(__file__).parents[1]


def test_every_file_that_the_docs_name_exists():
    text = "".join(path.read_text("utf-8") for path in (ROOT / "docs").rglob("*.md"))
    named = re.findall(r"`((?:bot|rules|render|tests|benchmarks|scripts)/[a-z_/.]*)`", text)
    gone = tuple(f"bot/features/{name}/" for name in REMOVABLE if name not in FEATURES)
    named = [name for name in named if not name.removeprefix("tests/").startswith(gone)]
    assert len(named) > 20 and [name for name in named if not (ROOT / name).exists()] == []


def test_the_python_example_in_the_docs_runs():
    failed, tried = doctest.testfile(
        str(ROOT / "docs" / "records.md"), module_relative=False, encoding="utf-8"
    )
    assert tried > 0 and failed == 0
