"""What import-linter can't see: which files mention a feature."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[3]


def assert_few_files_mention(folder, word):
    sources = [path for kind in ("py", "sql") for path in (ROOT / "bot").rglob(f"*.{kind}")]
    outside = [path for path in sources if folder not in path.parts]
    naming = [path for path in outside if re.search(word, path.read_text("utf-8"), re.IGNORECASE)]
    assert len(outside) > 100 and len(naming) <= 5
    assert all(path.name == "app.py" or {"features", "migrations"} & set(path.parts) for path in naming)
