"""Composites layers over the floor, one plane at a time, as RGBA or directly as YUV 4:2:0."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cubewright.film.tracer.vectors import (
    HALF,
    ONE,
    average_colours,
    dot,
    f32,
    fast_inline,
    fast_kernel,
    mix,
)

type Frame = NDArray[np.uint8]  # by row, column and R, G, B, A; or the planes of `composite_yuv`

# Each plane is a weighted sum of R, G, B and A. YUV is BT.709: luma 16 to 235, chroma 16 to 240.
_RGBA_WEIGHTS = np.eye(4, dtype=np.float32)
_LUMA = np.array([0.2126, 0.7152, 0.0722])
_Y_WEIGHTS, *_CHROMA_WEIGHTS = (
    np.array(
        [
            (*_LUMA * 219, 16),
            *((*(np.eye(3)[n] - _LUMA) / (1 - _LUMA[n]) * 112, 128) for n in (2, 0)),
        ],
        np.float32,
    )
    / 255
)


class Layer(NamedTuple):
    pixels: NDArray[np.int32]  # 0xAABBGGRR, with premultiplied alpha
    left: int  # even, like `top` and the sides, so that chroma can be subsampled
    top: int


def composite_rgba(
    width: int, height: int, grid: Any, spacing: int, layers: Sequence[Layer]
) -> Frame:
    """`grid[channel, row, column]` is the floor at every `spacing`th pixel, a power of 2."""
    planes = np.empty((4, height, width), np.uint8)
    for plane, weights in zip(planes, _RGBA_WEIGHTS, strict=True):
        _composite_plane(plane, weights, grid, spacing, layers)
    pixels = np.empty((height, width, 1), np.int32)
    _pack_planes(pixels.ravel(), planes.reshape(4, -1))
    return pixels.view(np.uint8)


def composite_yuv(
    width: int, height: int, grid: Any, spacing: int, layers: Sequence[Layer]
) -> Frame:
    """Return the Y, U and V planes, one after another, in rows of `width` bytes."""
    planes = np.empty((height * 3 // 2, width), np.uint8)
    _composite_plane(planes[:height], _Y_WEIGHTS, grid, spacing, layers)
    halved = [Layer(_halve_pixels(pixels), left // 2, top // 2) for pixels, left, top in layers]
    chroma = planes[height:].reshape(2, height // 2, width // 2)
    for plane, weights in zip(chroma, _CHROMA_WEIGHTS, strict=True):
        _composite_plane(plane, weights, grid, spacing // 2, halved)
    return planes


def _composite_plane(
    plane: Any, weights: Any, grid: Any, spacing: int, layers: Sequence[Layer]
) -> None:
    _upsample_grid(plane, weights, grid, spacing)
    for layer in layers:
        _blend_layer(plane, weights, *layer)


@fast_inline
def _upsample_row(weights: Any, grid: Any, row: int, spacing: int) -> Any:
    """Double the row's resolution repeatedly, which vectorises."""
    values = np.empty(grid.shape[2], np.float32)
    for node in range(len(values)):
        colour = grid[0, row, node], grid[1, row, node], grid[2, row, node]
        values[node] = dot(colour, weights) + grid[3, row, node] * weights[3] + HALF
    while spacing > 1:
        coarse, values, spacing = values, np.empty(2 * len(values) - 2, np.float32), spacing // 2
        for node in range(len(coarse) - 1):
            values[2 * node] = coarse[node]
            values[2 * node + 1] = (coarse[node] + coarse[node + 1]) * HALF
    return values


@fast_kernel
def _upsample_grid(plane: Any, weights: Any, grid: Any, spacing: int) -> None:
    below = _upsample_row(weights, grid, 0, spacing)
    for top in range(0, len(plane), spacing):
        above, below = below, _upsample_row(weights, grid, top // spacing + 1, spacing)
        for row in range(top, min(top + spacing, len(plane))):
            line, fraction = plane[row], f32(row - top) / f32(spacing)
            for column in range(len(line)):
                line[column] = np.int32(mix(above[column], below[column], fraction))


@fast_inline
def _get_channel(pixel: Any, channel: int) -> float:
    return f32(np.int32(pixel >> 8 * channel & 255))


@fast_kernel
def _blend_layer(plane: Any, weights: Any, pixels: Any, left: int, top: int) -> None:
    colour_weights, alpha_weight = (weights[0], weights[1], weights[2]), weights[3]
    for row in range(max(0, -top), min(len(pixels), len(plane) - top)):
        line, source = plane[top + row, max(0, left) :], pixels[row, max(0, -left) :]
        for column in range(min(len(line), len(source))):
            pixel, behind = source[column], f32(np.int32(line[column]))
            colour = _get_channel(pixel, 0), _get_channel(pixel, 1), _get_channel(pixel, 2)
            change = _get_channel(pixel, 3) * (alpha_weight - behind * f32(1 / 255))
            line[column] = np.int32(behind + change + dot(colour, colour_weights) + HALF)


@fast_kernel
def _halve_pixels(pixels: Any) -> Any:
    halved = np.empty((pixels.shape[0] // 2, pixels.shape[1] // 2), np.int32)
    means = np.empty(pixels.shape[1], np.int32)
    for row in range(len(halved)):
        upper, lower, line = pixels[2 * row], pixels[2 * row + 1], halved[row]
        for column in range(len(means)):
            means[column] = average_colours(upper[column], lower[column])
        for column in range(len(line)):
            line[column] = average_colours(means[2 * column], means[2 * column + 1])
    return halved


@fast_kernel
def _pack_planes(pixels: Any, planes: Any) -> None:
    """Interleave the four planes, and convert premultiplied alpha to straight alpha."""
    for index in range(len(pixels)):
        scale = f32(255) / max(f32(planes[3, index]), ONE)
        red = np.int32(f32(planes[0, index]) * scale + HALF)
        green = np.int32(f32(planes[1, index]) * scale + HALF)
        blue = np.int32(f32(planes[2, index]) * scale + HALF)
        pixels[index] = red | green << 8 | blue << 16 | np.int32(planes[3, index]) << 24
