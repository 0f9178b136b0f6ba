"""The line of moves under the cube, with the current one highlighted."""

from functools import lru_cache
from itertools import accumulate

import numpy as np
from PIL import Image, ImageDraw

from cubewright.film.fonts import load_font
from cubewright.film.storyboard import Caption
from cubewright.film.style import FilmStyle
from cubewright.film.titles import TITLE_FONT_SIZE
from cubewright.film.tracer import Layer

# These are fractions of the frame's shorter side.
_LINE_HEIGHT, _FONT_SIZE = 0.12, 0.053
_TITLE_HEIGHT = 0.06
_TITLE_BASELINE = 0.046
_MAX_OFFSET = 0.55  # below the cube's centre, so that a tall frame keeps the two together

_SUPERSAMPLING = 3  # Pillow draws shapes without anti-aliasing
_DARK, _LIGHT = (24, 26, 32), (248, 248, 250)
_PLATE_OPACITY = 225  # behind the text on a transparent background


def get_footer_height(caption: Caption | None, style: FilmStyle) -> int:
    if caption is None:
        return 0
    return round(
        (_LINE_HEIGHT + _TITLE_HEIGHT * caption.layout.line_count) * min(style.width, style.height)
    )


@lru_cache(maxsize=4)
def render_caption(caption: Caption, style: FilmStyle) -> Layer:
    strip = _render_strip(caption, style)
    left = (style.width - strip.width) // 2
    above = style.height - strip.height
    top = min(above, round(above / 2 + _MAX_OFFSET * style.width))
    padded = strip.crop((0, 0, strip.width + strip.width % 2, strip.height + strip.height % 2))
    return Layer(np.array(padded.convert("RGBa")).view(np.int32)[..., 0], left & ~1, top & ~1)


def _render_strip(caption: Caption, style: FilmStyle) -> Image.Image:
    side, height = (
        min(style.width, style.height) * _SUPERSAMPLING,
        get_footer_height(caption, style) * _SUPERSAMPLING,
    )
    size = side * _FONT_SIZE
    font = load_font(None, size)
    # Letters are spaced out, or a prime would touch its letter.
    widths = [[font.getlength(letter) + size / 14 for letter in move] for move in caption.moves]
    cells = [max(sum(letters) + 0.55 * size, 1.4 * size) for letters in widths]
    fonts, title_size = caption.layout.fonts, side * TITLE_FONT_SIZE
    title_lines = caption.title.splitlines()
    span = (
        max([sum(cells), *(fonts.measure_width(line, title_size) for line in title_lines)]) + size
    )
    edges = list(accumulate(cells, initial=(span - sum(cells)) / 2))
    is_dark = style.is_transparent or sum(style.backdrop[0]) < 3 * 128
    foreground, background = (_LIGHT, _DARK) if is_dark else (_DARK, _LIGHT)

    strip = Image.new("RGBA", (round(span), height), (*foreground, 0))
    draw, centre_y = ImageDraw.Draw(strip), height - 0.58 * _LINE_HEIGHT * side
    title_top = (caption.layout.line_count - len(title_lines)) * _TITLE_HEIGHT * side
    for index, line in enumerate(title_lines):
        position = span / 2, title_top + (_TITLE_BASELINE + index * _TITLE_HEIGHT) * side
        fonts.draw_centred(draw, position, line, title_size, (*foreground, 215))
    for index, move in enumerate(caption.moves):
        left, right = edges[index : index + 2]
        colour = (*foreground, 255 if index < caption.current else 150)
        if index == caption.current:
            box = left, centre_y - 0.72 * size, right, centre_y + 0.72 * size
            draw.rounded_rectangle(box, 0.3 * size, foreground)
            colour = (*background, 255)
        cursor_x = (left + right - sum(widths[index])) / 2
        for letter, width in zip(move, widths[index], strict=True):
            baseline = cursor_x + width / 2, centre_y + 0.35 * size
            draw.text(baseline, letter, colour, font, "ms", stroke_width=size / 60)
            cursor_x += width
    if style.is_transparent:
        plate = Image.new("RGBA", strip.size, (*background, 0))
        box = 0, title_top, span, centre_y + size * (1 if caption.moves else -0.8)
        ImageDraw.Draw(plate).rounded_rectangle(box, 0.4 * size, (*background, _PLATE_OPACITY))
        strip = Image.alpha_composite(plate, strip)
    strip = strip.reduce(_SUPERSAMPLING)
    strip.thumbnail((style.width, strip.height))
    return strip
