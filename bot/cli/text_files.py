"""Text files as people really save them."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """With plain newlines. Bytes of an unknown code page become lone surrogates rather than a guess."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    text = data.decode(encoding, "replace") if encoding else data.decode("utf-8", "surrogateescape")
    # Files that were joined together have a byte order mark at the start of each part.
    return re.sub("(?m)^\ufeff+", "", re.sub("\r+\n|\r", "\n", text)).rstrip("\x1a\0")
