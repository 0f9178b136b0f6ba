"""The passes that render one frame."""

import math
from collections.abc import Sequence

import numpy as np

from cubewright.film.storyboard import Pose
from cubewright.film.tracer.composite import Frame, Layer, composite_rgba, composite_yuv
from cubewright.film.tracer.floor import trace_floor
from cubewright.film.tracer.rays import allocate_batches, round_up_to_tiles
from cubewright.film.tracer.sampling import render_cube
from cubewright.film.tracer.scene import Floats, View, build_scene

_FLOOR_ROWS = 180  # approximately, since the spacing is a power of 2
_BORDER_FADE = 0.1  # as a fraction of the frame's shorter side

# Freeing a large block raises glibc's trim threshold, so that a frame's buffers are not returned
# to the kernel and faulted in again for the next frame.
bytes(30 << 20)


def render_pose(
    pose: Pose,
    view: View,
    overlays: Sequence[Layer] = (),
    *,
    high_quality: bool = False,
    as_yuv: bool = False,
) -> Frame:
    """Ray-trace a pose, under `overlays`. `high_quality` takes many more samples, for a still."""
    scene = build_scene(pose, view)
    cube = render_cube(pose, view, scene, high_quality)
    row_count = _FLOOR_ROWS * (3 if high_quality else 1)
    spacing = 1 << max(1, round(math.log2(min(view.width, view.height) / row_count)))
    rows, columns = (round_up_to_tiles(side // spacing + 3) for side in (view.height, view.width))
    grid = np.full((4, rows, columns), 255, np.float32)
    trace_floor(grid, spacing, allocate_batches(2), scene)
    if view.is_transparent:  # black, as opaque as the white floor is dark
        grid[3] = (255 - grid[0]) * _get_border_fade(grid, spacing, view)
        grid[:3] = 0
    composite = composite_yuv if as_yuv else composite_rgba
    return composite(view.width, view.height, grid, spacing, (cube, *overlays))


def _get_border_fade(grid: Floats, spacing: int, view: View) -> Floats:
    """A shadow that reached the border would show the frame's outline on another background."""
    fade_width = _BORDER_FADE * min(view.width, view.height)
    rows, columns = (
        np.interp(
            np.arange(count) * spacing,
            (spacing, fade_width, side - fade_width, side - 2 * spacing),
            (0, 1, 1, 0),
        )
        for side, count in zip((view.height, view.width), grid.shape[1:], strict=True)
    )
    return np.outer(rows, columns)
