"""What import-linter can't see: which files mention a feature, and whether the docs are true."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("folder", "word"), [("leagues", "league"), ("daily", r'daily.?deal|"daily",|`daily`')]
)
def test_few_files_outside_a_feature_mention_it(folder, word):
    sources = [path for kind in ("py", "sql") for path in (ROOT / "bot").rglob(f"*.{kind}")]
    outside = [path for path in sources if folder not in path.parts]
    naming = [path for path in outside if re.search(word, path.read_text("utf-8"), re.IGNORECASE)]
    assert len(outside) > 100 and len(naming) <= 5
    assert all(path.name == "app.py" or {"features", "migrations"} & set(path.parts) for path in naming)


def test_every_file_that_the_docs_name_exists():
    text = "".join(path.read_text("utf-8") for path in (ROOT / "docs").rglob("*.md"))
    named = re.findall(r"`((?:bot|rules|render|tests|benchmarks|scripts)/[a-z_/.]*)`", text)
    assert len(named) > 20 and [name for name in named if not (ROOT / name).exists()] == []


def test_the_python_example_in_the_docs_runs():
    failed, tried = doctest.testfile(
        str(ROOT / "docs" / "records.md"), module_relative=False, encoding="utf-8"
    )
    assert tried > 0 and failed == 0
