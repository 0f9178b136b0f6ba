"""Finds the pixels that need rays. The rest of the cube is interpolated, or has not changed.

A coarse raster has a node at every second pixel of a fine one. A cell is the 2x2 pixels from one
node up to the next. `tiles` has a Boolean for each square of TILE_SIZE pixels of the frame; lists
of pixels go tile by tile, so that the rays of a batch meet few slabs.
"""

from typing import Any, NamedTuple

import numpy as np

from cubewright.film.tracer.rays import TILE_SIZE
from cubewright.film.tracer.vectors import average_colours, fast_inline, fast_kernel

_MAX_CURVATURE = 10  # a second difference in levels; interpolation is off by an eighth of it
_MAX_CHANGE = 1  # in levels, for a node to count as unchanged


class Raster(NamedTuple):
    """Every `spacing`th pixel of the frame, from that at `left` and `top`."""

    colours: Any  # 0xAABBGGRR, with premultiplied alpha
    slab_ids: Any
    left: int
    top: int
    spacing: int


@fast_inline
def _get_max_difference(first: Any, second: Any) -> Any:
    difference = 0
    for shift in range(0, 32, 8):
        difference = max(difference, abs((first >> shift & 255) - (second >> shift & 255)))
    return difference


@fast_kernel
def find_changed_tiles(probe: Raster, before: Raster, turning_id: int) -> Any:
    """Return the tiles near a node that shows the turning slab, or has changed its colour."""
    side, (rows, columns) = TILE_SIZE // probe.spacing, probe.colours.shape
    tiles = np.zeros((rows // side, columns // side), np.bool_)
    for row in range(2, rows - 1):
        for column in range(2, columns - 1):
            node = np.uintp(row), np.uintp(column)
            colour, previous = probe.colours[node], before.colours[node]
            if (
                probe.slab_ids[node] == turning_id
                or before.slab_ids[node] == turning_id
                or (colour != previous and _get_max_difference(colour, previous) > _MAX_CHANGE)
            ):
                for near_row in np.uint32(row - 2), np.uint32(row + 1):
                    for near_column in np.uint32(column - 2), np.uint32(column + 1):
                        tiles[near_row // np.uint32(side), near_column // np.uint32(side)] = True
    return tiles


@fast_inline
def _is_curved(before: Any, value: Any, after: Any) -> Any:
    return abs(np.int16(np.int16(before) + np.int16(after) - 2 * np.int16(value))) > _MAX_CURVATURE


@fast_inline
def _mark_curved_nodes(colours: Any) -> Any:
    """Return nonzero where a channel does not vary linearly across the node's neighbours."""
    channels = colours.view(np.uint8)
    marks = np.zeros_like(channels)
    for row in range(1, len(channels) - 1):
        above, below, marked = channels[row - 1, 4:], channels[row + 1, 4:], marks[row, 4:]
        left, line, right = channels[row], channels[row, 4:], channels[row, 8:]
        for index in range(len(right)):
            across = _is_curved(left[index], line[index], right[index])
            marked[index] = across | _is_curved(above[index], line[index], below[index])
    return marks.view(np.int32)


@fast_inline
def _get_corners(nodes: Any, row: int, column: int) -> Any:
    top, bottom = np.uintp(row), np.uintp(row + 1)
    left, right = np.uintp(column), np.uintp(column + 1)
    return nodes[top, left], nodes[top, right], nodes[bottom, left], nodes[bottom, right]


@fast_inline
def _fill_cell(pixels: Any, row: int, column: int, values: Any) -> None:
    for index in range(4):
        pixels[np.uintp(2 * row + index // 2), np.uintp(2 * column + index % 2)] = values[index]


@fast_kernel
def interpolate_cells(fine: Raster, coarse: Raster, tiles: Any) -> Any:
    """Fill `tiles` of `fine`. Return the row and column of the last pixel of each curved cell."""
    side, (rows, columns) = TILE_SIZE // coarse.spacing, coarse.colours.shape
    marks = _mark_curved_nodes(coarse.colours)
    pixels, count = np.empty((rows * columns, 2), np.int16), 0
    for top, left in np.ndindex(tiles.shape):
        if not tiles[top, left]:
            continue
        for row in range(top * side, min(top * side + side, rows - 1)):
            for column in range(left * side, min(left * side + side, columns - 1)):
                a, b, c, _ = _get_corners(coarse.colours, row, column)
                means = average_colours(a, b), average_colours(a, c), average_colours(b, c)
                _fill_cell(fine.colours, row, column, (a, *means))
                slab_id = coarse.slab_ids[np.uintp(row), np.uintp(column)]
                _fill_cell(fine.slab_ids, row, column, (slab_id, slab_id, slab_id, slab_id))
                a, b, c, d = _get_corners(marks, row, column)
                pixels[np.uintp(count), 0] = 2 * row + 1
                pixels[np.uintp(count), 1] = 2 * column + 1
                # A higher threshold leaves specks on thin highlights.
                count += (a != 0) + (b != 0) + (c != 0) + (d != 0) > 1
    return pixels[:count]


@fast_kernel
def list_outlines(slab_ids: Any, tiles: Any) -> Any:
    """Return the row and column of each pixel of `tiles` whose neighbour shows another slab."""
    rows, columns = slab_ids.shape
    pixels, count = np.empty((rows * columns, 2), np.int16), 0
    for top, left in np.ndindex(tiles.shape):
        if not tiles[top, left]:
            continue
        for row in range(max(top * TILE_SIZE, 1), min((top + 1) * TILE_SIZE, rows - 1)):
            for column in range(max(left * TILE_SIZE, 1), min((left + 1) * TILE_SIZE, columns - 1)):
                slab_id, after, below, _ = _get_corners(slab_ids, row, column)
                _, above, before, _ = _get_corners(slab_ids, row - 1, column - 1)
                if (slab_id ^ after) | (slab_id ^ below) | (slab_id ^ above) | (slab_id ^ before):
                    pixels[count, 0], pixels[count, 1] = row, column
                    count += 1
    return pixels[:count]
