"""Primary ray generation."""

import numpy as np

from cubewright.film.tracer.rays import BATCH_SIZE, TILE_SIZE, Rays, store_vector
from cubewright.film.tracer.scene import Camera
from cubewright.film.tracer.vectors import add_scaled, f32, fast_inline, normalize


@fast_inline
def select_tile(rays: Rays, left: int, top: int, spacing: int) -> None:
    """Assign the rays to every `spacing`th pixel of a square, from that at `left` and `top`."""
    for ray in range(BATCH_SIZE):
        rays.column[ray] = f32(left) + f32(np.int32(ray % TILE_SIZE)) * f32(spacing)
        rays.row[ray] = f32(top) + f32(np.int32(ray // TILE_SIZE)) * f32(spacing)


@fast_inline
def generate_camera_rays(rays: Rays, camera: Camera, right: float, down: float) -> None:
    """Aim each ray at its pixel, offset by `right` and `down` from the pixel's top left corner."""
    for ray in range(BATCH_SIZE):
        store_vector(rays.origin, ray, camera.eye)
        on_top_row = add_scaled(camera.corner, camera.right, rays.column[ray] + right)
        direction = add_scaled(on_top_row, camera.down, rays.row[ray] + down)
        store_vector(rays.direction, ray, normalize(direction))
