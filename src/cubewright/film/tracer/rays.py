"""A batch of rays: one record, with an array for each component of each quantity.

Every offset and length is known to the compiler, and the whole batch stays in the nearest caches.
"""

from typing import Any

import numpy as np

from cubewright.film.tracer.vectors import Vector, fast_inline
from cubewright.runtime.table_cache import allocate_aligned

type Rays = Any  # a record of the type below

TILE_SIZE = 16
BATCH_SIZE = TILE_SIZE * TILE_SIZE

_VECTOR_FIELDS = (
    "origin",
    "direction",
    "start",  # the origin of a secondary ray, or the origin in the current slab's frame
    "local_direction",  # in the current slab's frame
    "inverse_direction",  # the reciprocal of `local_direction`
    "point",  # the hit point
    "normal",
    "shading_normal",  # includes the sticker's slight dome
    "colour",
    "colour_sum",  # over a pixel's samples
)
_SCALAR_FIELDS = (
    "column",  # of the pixel
    "row",
    "local_distance",  # to the hit in the current slab
    "exit_distance",  # from that slab's box
    "distance",  # to the nearest hit
    "slab_id",  # of the nearest hit, from 1; 0 for a miss
    "cos",  # of that slab's angle
    "sin",
    "thickness",  # the length of the ray inside the cube
    "ray_width",  # at the hit point
    "sticker",  # the fraction of that width on a sticker
    "bevel",  # the fraction on a cubie's rounded edge
    "curvature",  # the change of the normal across that width
    "clearance",  # from a probe to the cube
    "key_visibility",  # the unoccluded fraction of the key light
    "sky_visibility",  # the unoccluded fraction of the sky
    "gap_occlusion",  # a light factor: 0 at the bottom of a gap, 1 outside gaps
    "coverage",  # the number of the pixel's samples that hit
)
_BATCH_DTYPE = np.dtype(
    [(name, np.float32, (3, BATCH_SIZE)) for name in _VECTOR_FIELDS]
    + [(name, np.float32, (BATCH_SIZE,)) for name in _SCALAR_FIELDS]
    + [("packed_colour", np.int32, (BATCH_SIZE,))],  # first the sticker's index
    align=True,
)


def allocate_batches(count: int) -> Any:
    return allocate_aligned((count,), _BATCH_DTYPE)


def round_up_to_tiles(pixels: int) -> int:
    return -(-pixels // TILE_SIZE) * TILE_SIZE


@fast_inline
def load_vector(vectors: Any, ray: int) -> Vector:
    return vectors[0, ray], vectors[1, ray], vectors[2, ray]


@fast_inline
def store_vector(vectors: Any, ray: int, vector: Vector) -> None:
    vectors[0, ray], vectors[1, ray], vectors[2, ray] = vector
