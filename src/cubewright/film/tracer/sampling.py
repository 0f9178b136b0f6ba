"""Decides which of the cube's pixels are traced, and with how many rays.

The others are interpolated or, where a turn changes nothing, copied from the cube before the turn.
"""

import threading
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from cubewright.film.storyboard import Pose
from cubewright.film.tracer.composite import Layer
from cubewright.film.tracer.cube_layer import Sampling, render_pixels, render_tiles
from cubewright.film.tracer.rasters import (
    Raster,
    find_changed_tiles,
    interpolate_cells,
    list_outlines,
)
from cubewright.film.tracer.rays import TILE_SIZE, allocate_batches, round_up_to_tiles
from cubewright.film.tracer.scene import Scene, View, build_scene, project_swept_volume
from cubewright.film.tracer.vectors import f32

type _Pyramid = dict[int, Raster]  # by spacing: 4, 2 and 1

_MARGIN = 8  # pixels around the cube, since the nodes on a raster's border are never refined
_CELL_SHIFTS = np.array([(0, 0), (0, -1), (-1, 0)])  # from a cell's last pixel; its first is traced
_reference_lock = threading.Lock()  # so that one thread renders a reference, and the others wait


def _build_sampling(count: int, stride: int, lit_count: int, width: float = 1.25) -> Sampling:
    """The samples are lattice points in a pixel, no two in the same row or column."""
    indices = np.arange(count)
    offsets = (np.column_stack([indices, indices * stride % count]) + 0.5) / count
    return Sampling(offsets.astype(np.float32), lit_count, f32(width))


_STILL_SAMPLING, _OUTLINE_SAMPLING = _build_sampling(21, 8, 21), _build_sampling(8, 3, 1)
_SINGLE_SAMPLE = _build_sampling(1, 1, 1, width=1.5)
# By a cubie's minimum width in pixels: the spacing of the first pass, and its sampling.
_FIRST_PASSES = (
    (140, 4, _SINGLE_SAMPLE),
    (60, 2, _SINGLE_SAMPLE),
    (16, 1, _build_sampling(2, 1, 1)),
    (0, 1, _build_sampling(5, 2, 5)),
)


def render_cube(pose: Pose, view: View, scene: Scene, high_quality: bool) -> Layer:
    if view.is_incremental and not high_quality and len(pose.layers) < pose.size:
        with _reference_lock:
            pyramid = _render_reference(replace(pose, degrees=0, lift=0), view)
        if pose.degrees:
            pyramid = _render_changes(pyramid, view, scene, turning_id=1 + (pose.layers.start > 0))
    else:
        pyramid = _render_changes(_allocate_pyramid(pose, scene), view, scene, high_quality)
    return Layer(pyramid[1].colours, pyramid[1].left, pyramid[1].top)


@lru_cache(maxsize=3)
def _render_reference(pose: Pose, view: View) -> _Pyramid:
    scene = build_scene(pose, view)
    return _render_changes(_allocate_pyramid(pose, scene), view, scene)


def _allocate_pyramid(pose: Pose, scene: Scene) -> _Pyramid:
    """Return empty rasters that hold the cube throughout its turn."""
    points = project_swept_volume(pose, scene.camera)
    # Aligned, so that the samples of a part that is at rest stay the same in the next turn.
    left, top = (int(axis.min() - _MARGIN) // 4 * 4 for axis in points)
    columns, rows = (points.max(axis=1) + _MARGIN - (left, top)).astype(int) // 4
    shape = 4 * np.array([round_up_to_tiles(rows), round_up_to_tiles(columns)])
    return {
        n: Raster(np.zeros(shape // n, np.int32), np.zeros(shape // n, np.uint8), left, top, n)
        for n in (4, 2, 1)
    }


def _render_changes(
    before: _Pyramid, view: View, scene: Scene, high_quality: bool = False, turning_id: int = -1
) -> _Pyramid:
    """Return a copy of `before` in which the tiles that differ at spacing 4 are traced again."""
    pyramid = {
        spacing: Raster(colours.copy(), slab_ids.copy(), left, top, spacing)
        for colours, slab_ids, left, top, spacing in before.values()
    }
    probe, context = pyramid[4], (allocate_batches(2), scene)
    all_tiles = np.ones([side // TILE_SIZE for side in probe.colours.shape], bool)
    render_tiles(probe, all_tiles, *context, _SINGLE_SAMPLE)
    tiles = find_changed_tiles(probe, before[4], turning_id)

    cubie_pixels = view.get_scale() / scene.solid.half_size
    _, spacing, sampling = next(row for row in _FIRST_PASSES if cubie_pixels >= row[0])
    if high_quality:
        spacing, sampling = 1, _STILL_SAMPLING
    if spacing < probe.spacing:
        render_tiles(pyramid[spacing], _merge_tiles(tiles, spacing), *context, sampling)
    while spacing := spacing // 2:
        pixels = interpolate_cells(pyramid[spacing], pyramid[2 * spacing], tiles)
        render_pixels(pyramid[spacing], pixels, _CELL_SHIFTS, *context, _SINGLE_SAMPLE)
    if not high_quality:
        pixels = list_outlines(pyramid[1].slab_ids, tiles)
        render_pixels(pyramid[1], pixels, _CELL_SHIFTS[:1], *context, _OUTLINE_SAMPLING)
    return pyramid


def _merge_tiles(tiles: Any, spacing: int) -> Any:
    """Return the tiles of a raster with `spacing` that overlap `tiles`."""
    return tiles.reshape(len(tiles) // spacing, spacing, -1, spacing).any(axis=(1, 3))
