"""Encoding a palette image. Pillow's own encoder would be half the cost of a picture."""

import struct
from typing import cast

from PIL import Image

from render.palette import PALETTE

try:
    from isal.isal_zlib import compress, crc32, decompress
except ImportError:  # ISA-L, five times as quick, is only built for the common processors
    from zlib import compress, crc32, decompress


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", crc32(kind + data))


def pack(data: bytes | memoryview) -> bytes:
    return compress(data, 2)


def unpack(data: bytes) -> bytes:
    return decompress(data)


class Sheet:
    """A palette image whose pixels lie in memory as PNG wants them: a zero, for "no filter", then a row."""

    def __init__(self, width: int, height: int, shade: int) -> None:
        self._rows = bytearray([0, *[shade] * width]) * height + b"\0"  # Pillow asks for a whole last stride
        pixels = cast(bytes, memoryview(self._rows)[1:])
        self.image = Image.frombuffer("P", (width, height), pixels, "raw", "P", width + 1, 1)
        self.image.readonly = 0  # or Pillow would draw on a copy

    def encoded(self) -> bytes:
        header = struct.pack(">IIBBBBB", *self.image.size, 8, 3, 0, 0, 0)
        chunks = {b"IHDR": header, b"PLTE": PALETTE, b"IDAT": pack(memoryview(self._rows)[:-1]), b"IEND": b""}
        return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(kind, data) for kind, data in chunks.items())
