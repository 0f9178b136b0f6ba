"""Shapes and arrows as SVG. A view's geometry is formatted once and cached."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cubewright.cube import FACES, Colours
from cubewright.pictures.arrows import Arrow
from cubewright.pictures.projections import Angle, Points, View, project_cube
from cubewright.puzzle.colors import COLORS
from cubewright.puzzle.definition import Pattern, Puzzle
from cubewright.puzzle.picture import Picture
from cubewright.puzzles.masks import MASKED_COLOUR, MASKED_FACELET

BODY_COLOUR = "#16181d"

_UNITS_PER_CUBIE = 200  # enough for integer coordinates to look exact
# These are in cubies.
_MARGIN = 0.08
_BODY_ROUNDING = 0.24
_STICKER_ROUNDING = 0.15
_SHAFT_HALF_WIDTH = 0.035
_HEAD_SIZE = (0.27, 0.125)  # its length, and half of its width
_CLEARANCE = 0.13  # between an arrow's tip and the sticker's centre


class Template(NamedTuple):
    view_box: str
    aspect: float  # height over width
    body: str
    stickers: list[tuple[int, str]]  # facelet index and path data


def render_svg(
    facelets: str,
    size: int,
    view: View,
    angle: Angle,
    colours: Colours,
    arrows: list[Arrow],
    width: int,
) -> str:
    fills = _format_fills(FACES + MASKED_FACELET, (*colours.hex, MASKED_COLOUR))
    template, label = get_cube_template(view, size, angle), f"{size}x{size} cube, {view} view"
    return _render_template(template, facelets, fills, label, width, arrows)


def render_pattern(pattern: Pattern, width: int) -> str:
    puzzle = pattern.puzzle
    picture, palette = puzzle.get_picture(pattern), tuple(get_palette(puzzle))
    template, fills = get_picture_template(picture), _format_fills(range(len(palette)), palette)
    return _render_template(template, picture.colors, fills, puzzle.name, width)


def get_palette(puzzle: Puzzle) -> list[str]:
    return [COLORS[name].hex for name in puzzle.color_names]


@lru_cache(maxsize=32)
def get_cube_template(view: View, size: int, angle: Angle) -> Template:
    bodies, indices, stickers = project_cube(view, size, angle)
    paths = _format_rounded_paths(stickers, _STICKER_ROUNDING)
    return _create_template(bodies, zip(indices.tolist(), paths, strict=True))


def get_picture_template(picture: Picture) -> Template:
    paths = (_format_polygon(sticker, _STICKER_ROUNDING) for sticker in picture.stickers)
    return _create_template(picture.bodies, enumerate(paths))


def _render_template[Key](
    template: Template,
    keys: Sequence[Key],
    fills: Mapping[Key, str],
    label: str,
    width: int,
    arrows: Sequence[Arrow] = (),
) -> str:
    """`keys` has each facelet's key in `fills`."""
    paths = [f'<path {fills[keys[index]]} d="{d}"/>' for index, d in template.stickers]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{template.view_box}" width="{width}"'
        f' height="{round(width * template.aspect)}" role="img" aria-label="{label}">'
        f'<path fill="{BODY_COLOUR}" d="{template.body}"/>'
        f'<g class="stickers">{"".join(paths)}</g>{_render_arrows(arrows) if arrows else ""}</svg>'
    )


@lru_cache(maxsize=32)
def _format_fills[Key](keys: Sequence[Key], colours: tuple[str, ...]) -> Mapping[Key, str]:
    return dict(zip(keys, map(_format_fill, colours), strict=True))


def _format_fill(colour: str) -> str:
    """SVG 1.1, which drawing programs read, has no #rrggbbaa."""
    opacity = colour[7:] and f' fill-opacity="{int(colour[7:], 16) / 255:.3g}"'
    return f'fill="{colour[:7]}"{opacity}'


def _create_template(bodies: Sequence[Points], stickers: Iterable[tuple[int, str]]) -> Template:
    corners = np.concatenate(bodies)
    low, high = corners.min(axis=0) - _MARGIN, corners.max(axis=0) + _MARGIN
    left, top, width, height = _round_to_units(np.concatenate([low, high - low]))
    body = "".join(_format_polygon(polygon, _BODY_ROUNDING) for polygon in bodies)
    return Template(f"{left} {top} {width} {height}", height / width, body, [*stickers])


def _format_polygon(polygon: Points, rounding: float) -> str:
    return _format_polygon_bytes(np.asarray(polygon, np.float64).tobytes(), rounding)


@lru_cache(maxsize=2048)
def _format_polygon_bytes(coordinates: bytes, rounding: float) -> str:
    return _format_rounded_paths(np.frombuffer(coordinates).reshape(1, -1, 2), rounding)[0]


def _format_rounded_paths(polygons: Points, rounding: float) -> list[str]:
    """Return path data for polygons whose corners are curved from `rounding` away."""
    sides = np.roll(polygons, -1, axis=1) - polygons
    lengths = np.linalg.norm(sides, axis=2, keepdims=True)
    offsets = sides * rounding / np.maximum(lengths, 3 * rounding)
    curves = np.concatenate(
        [polygons - np.roll(offsets, 1, axis=1), polygons, polygons + offsets], 2
    )
    corners = curves.shape[1]
    path = "M" + "L".join(["{} {}Q{} {} {} {}"] * corners) + "Z"
    numbers = np.rint(curves * _UNITS_PER_CUBIE).astype(int).reshape(-1, 6 * corners)
    return [path.format(*row) for row in numbers.tolist()]


def _render_arrows(arrows: Iterable[Arrow]) -> str:
    """Render dark arrows with a white stroke, which are visible on any colour."""
    outlines = (" ".join(map(str, _round_to_units(_get_arrow_outline(arrow)))) for arrow in arrows)
    paths = "".join(f'<path d="M{outline}Z"/>' for outline in outlines)
    return (
        f'<g class="arrows" fill="{BODY_COLOUR}" stroke="#fff"'
        f' stroke-width="{_UNITS_PER_CUBIE // 20}"'
        f' stroke-linejoin="round" paint-order="stroke">{paths}</g>'
    )


def _get_arrow_outline(arrow: Arrow) -> list[float]:
    """Return x and y of the arrow's vertices, starting at the tip that points to its end."""
    length = math.dist(arrow.start, arrow.end)
    (left, top), (right, bottom) = arrow.start, arrow.end
    cos, sin = (right - left) / length, (bottom - top) / length
    scale = min(1, length)  # neighbours are closer than a cubie on a face seen at a slant
    clearance, head, wing = (scale * part for part in (_CLEARANCE, *_HEAD_SIZE))
    tip, tail = length - clearance, clearance
    side = [(tip, 0), (tip - head, wing), (tip - head, _SHAFT_HALF_WIDTH)]
    if arrow.is_swap:
        side += [(tail + head, _SHAFT_HALF_WIDTH), (tail + head, wing), (tail, 0)]
    else:
        side += [(tail, _SHAFT_HALF_WIDTH)]
    side += [(along, -across) for along, across in side[:0:-1]]
    return [n for a, b in side for n in (left + a * cos - b * sin, top + a * sin + b * cos)]


def _round_to_units(coordinates: Iterable[float]) -> list[int]:
    return [round(number * _UNITS_PER_CUBIE) for number in coordinates]
