"""A run of pictures as one animation."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image

from render.palette import COLOURS, PALETTE, TABLE, to_palette

_WIDTH = 480


def gif(pictures: Iterable[bytes], seconds: float) -> bytes:
    """A looping GIF that gives each PNG this long, and rests on the last."""
    frames = []
    for png in pictures:
        picture = Image.open(BytesIO(png)).convert("RGB")
        size = _WIDTH, picture.height * _WIDTH // picture.width
        frames.append(to_palette(picture.resize(size, Image.Resampling.BOX)))
    height = max(frame.height for frame in frames)
    for at, frame in enumerate(frames):
        frames[at] = Image.new("P", (_WIDTH, height), COLOURS.index(TABLE))
        frames[at].putpalette(PALETTE)
        frames[at].paste(frame)
    out, times = BytesIO(), [round(seconds * 1000)] * (len(frames) - 1) + [4000]
    frames[0].save(out, "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0)
    return out.getvalue()
