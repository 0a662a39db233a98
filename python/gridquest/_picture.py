"""Paints a board as an array of pixels."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._errors import needing

Rgb = tuple[int, int, int]

_LARGEST_CELL = 32
# Cells shrink so that a large map stays within this many pixels a side.
_LARGEST_PICTURE = 2048
_GROUND: Rgb = (28, 30, 36)
_WALL: Rgb = (220, 220, 220)


class Cell(NamedTuple):
    glyph: str
    colour: Rgb
    tint: Rgb | None
    is_creature: bool
    is_in_sight: bool
    has_wall_east: bool
    has_wall_south: bool


def paint(rows: list[list[Cell]]) -> NDArray[np.uint8]:
    size = max(1, min(_LARGEST_CELL, _LARGEST_PICTURE // max(len(rows), len(rows[0]))))
    return np.vstack([np.hstack([_tile(cell, size) for cell in row]) for row in rows])


@functools.lru_cache(maxsize=4096)
def _tile(cell: Cell, size: int) -> NDArray[np.uint8]:
    with needing("gym"):
        from PIL import Image, ImageDraw, ImageFont

    side, ink = _LARGEST_CELL, cell.colour
    image = Image.new("RGB", (side, side), cell.tint or _GROUND)
    draw = ImageDraw.Draw(image)
    if cell.is_creature:
        draw.ellipse((2, 2, side - 3, side - 3), cell.colour)
    if cell.is_creature or cell.tint == cell.colour:
        ink = _GROUND
    if cell.glyph.isascii():
        font = ImageFont.load_default(side * 5 // 8)
        draw.text((side / 2, side / 2), cell.glyph, ink, font, anchor="mm")
    else:
        # The font has little else.
        draw.rectangle((side // 3, side // 3, side - side // 3, side - side // 3), ink)
    if cell.has_wall_east:
        draw.rectangle((side - 3, 0, side, side), _WALL)
    if cell.has_wall_south:
        draw.rectangle((0, side - 3, side, side), _WALL)
    pixels = np.asarray(image.resize((size, size), Image.Resampling.BOX), np.uint8)
    return pixels if cell.is_in_sight else pixels // 2
