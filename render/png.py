"""Encoding a palette image. Pillow's own encoder would be half the cost of a picture."""

import struct

from PIL import Image

from render.palette import PALETTE

try:
    from isal.isal_zlib import compress, crc32, decompress
except ImportError:  # ISA-L, five times as quick, is only built for the common processors
    from zlib import compress, crc32, decompress


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", crc32(kind + data))


def pack(data: bytes) -> bytes:
    return compress(data, 2)


def unpack(data: bytes) -> bytes:
    return decompress(data)


def encode(image: Image.Image) -> bytes:
    """A "P" image in the one palette, as a PNG file."""
    # Each row starts with its filter, and cropping past the edge adds a column of zeros: "no filter".
    rows = image.crop((-1, 0, image.width, image.height)).tobytes()
    header = struct.pack(">IIBBBBB", *image.size, 8, 3, 0, 0, 0)
    chunks = {b"IHDR": header, b"PLTE": PALETTE, b"IDAT": pack(rows), b"IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(kind, data) for kind, data in chunks.items())
