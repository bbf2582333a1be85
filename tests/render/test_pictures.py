"""The parts that every picture is made of. The contract tests cover each game's own."""

import io
import itertools
from random import Random

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFont

from render import png
from render.canvas import Canvas, Sprite
from render.cards import face, tile
from render.glyphs import suit_glyph
from render.palette import COLOURS, GOLD, MARKER, PALETTE, PANEL, WHITE
from render.text import FONT, drawable, shortened, text
from render.thricewise import picture as thricewise
from render.widgets import BADGES, Look, badge, slab
from rules.cards import DECK, SUITS, card
from rules.cells import CELLS
from tests.cases import stacked


def opened(data):
    return Image.open(io.BytesIO(data))


def colours(data):
    return {colour for _, colour in opened(data).convert("RGB").getcolors()}


def test_the_encoder_writes_what_pillow_reads_and_always_the_same_bytes():
    image = Image.frombytes("P", (97, 31), bytes(Random(1).choices(range(len(COLOURS)), k=97 * 31)))
    image.putpalette(PALETTE)
    assert len(COLOURS) <= 256

    def encoded():
        return png.encode(image)

    opened(encoded()).verify()
    assert opened(encoded()).convert("RGB").tobytes() == image.convert("RGB").tobytes()
    assert len({encoded() for _ in range(50)}) == 1


@pytest.mark.parametrize("words", ["Zoë 12", "AVATAR To", "jÅf'T/y_", "Дима…"])
def test_words_set_letter_by_letter_match_the_font(words):
    made = text(words, 28).image.getchannel("A")
    whole, font = (
        Image.new("L", made.size),
        ImageFont.truetype(FONT, 28, layout_engine=ImageFont.Layout.BASIC),
    )
    ImageDraw.Draw(whole).text((1, made.height / 2 + 28 * 0.355), words, 255, font, anchor="ls")
    assert made.width == font.getlength(words) + 2
    assert ImageChops.difference(made, whole).getextrema()[1] <= 2


@pytest.mark.parametrize("sprite", [text("Zoë 12", 30), tile(card("5YK"), 90)], ids=["text", "tile"])
def test_the_quick_way_to_stamp_matches_a_true_blend(sprite):
    quick, blended = Canvas(120, 160), Canvas(120, 160)
    for canvas in (quick, blended):
        canvas.stamp(slab(160, 120, PANEL, radius=0), 80, 60)
    quick.stamp(sprite, 80, 60)
    blended.overlay([(Sprite(sprite.image), 80, 60)])
    assert opened(quick.png()).tobytes() == opened(blended.png()).tobytes()


@pytest.mark.parametrize(
    "sprites",
    [[suit_glyph(suit, 20) for suit in SUITS], [badge(seat, 20) for seat in range(len(BADGES))]],
    ids=["suits", "badges"],
)
def test_shapes_differ_without_colour_at_a_phones_size(sprites):
    for one, other in itertools.combinations([sprite.image.getchannel("A") for sprite in sprites], 2):
        assert sum(ImageChops.difference(one, other).tobytes()) / 255 > 40  # of 400 pixels


def test_every_card_has_a_face_of_its_own():
    assert (
        len({face(each, 300).image.tobytes() for each in DECK})
        == len({tile(each, 86).image.tobytes() for each in DECK})
        == 45
    )


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Zoë 🎉", "Zoë"), ("Иван", "Иван"), ("小明", ""), ("𝓐nn", "Ann"), ("Al\nBo", "Al Bo")],
)
def test_a_name_is_drawn_without_empty_boxes(name, drawn):
    assert drawable(name) == drawn


def test_a_long_name_is_cut_to_fit():
    assert 90 < text("W" * 32, 28, WHITE, 120).width <= 122


@pytest.mark.parametrize(
    "names",
    [
        ["Computer", "Computer 2", "Computer 3"],
        ["Alexander", "Alexandra", "Alexandre", "Bo"],
        ["W" * 31 + "a", "W" * 31 + "b"],
    ],
)
@pytest.mark.parametrize("width", [90, 120, 200])
def test_names_that_are_cut_still_differ(names, width):
    cut = [shortened(name, names, 28, width) for name in names]
    assert len(set(cut)) == len(names) and all(text(each, 28).width <= width + 2 for each in cut)


def test_a_preview_shows_its_scoring_line_only_with_hints():
    view = stacked(
        "thricewise", 2, ["0 pick NS", "1 pick 1V", "1 place 1V d7"], deal="8MS 9MS 1K 2SY NS 3LY 6LK 1V"
    ).view(0)
    hinted, plain = (
        thricewise.draw(view, Look("AB", hints), card("NS"), CELLS["g5"]) for hints in (True, False)
    )
    assert MARKER in colours(hinted) - colours(plain) and GOLD in colours(plain)
