"""The limits of a scan, and what detection passes to classification."""

from collections.abc import Sequence
from dataclasses import dataclass

SCAN_SIZES = range(2, 8)
IMAGE_SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif")
MAX_IMAGE_BYTES = 160_000_000  # an uncompressed PNG of 50 megapixels


@dataclass(frozen=True)
class Face:
    """One reading of an image: a grid of `size` by `size` stickers."""

    size: int
    score: float  # from 0 to 1: how much the grid looks like a cube's face
    corners: Sequence[Sequence[float]]  # clockwise from top left, as fractions of the image
    samples: Sequence[Sequence[float]]  # the RGB of each sticker, row by row
