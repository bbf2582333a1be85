"""Text files as people really save them."""

import json
import re

UNREADABLE = "\ufffd"  # stands for a byte of some other code page, which is never guessed at


def decode(data: bytes) -> str:
    """With plain newlines."""
    text = data.decode(json.detect_encoding(data), "replace").replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined together have a byte order mark at the start of each part.
    return re.sub("\n\ufeff+", "\n", text.lstrip("\ufeff")).rstrip("\x1a\0")
