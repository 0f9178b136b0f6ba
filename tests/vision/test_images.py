import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

from cubewright import CubewrightError
from cubewright.vision.images import list_images, load_image
from tests.support.photos import encode_image

SAMPLES = Path(__file__).parent / "samples"
QUADRANTS = np.array([[(200, 30, 30), (20, 160, 60)], [(20, 60, 200), (240, 220, 30)]], np.uint8)
UPRIGHT = Image.fromarray(QUADRANTS).resize((200, 150), Image.Resampling.NEAREST)


def assert_upright(image):
    assert image.size == UPRIGHT.size
    assert np.abs(np.asarray(image, int)[10::130, 10::180] - QUADRANTS).max() < 12


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "WEBP"])
def test_load_image_applies_exif_orientation(image_format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    content = encode_image(UPRIGHT.rotate(90, expand=True), image_format, exif=exif)
    assert_upright(load_image(content, "photo"))


@pytest.mark.parametrize("name", ["single.heic", "tiled-rotated.heic"])
def test_load_image_decodes_heic(name):
    assert_upright(load_image(SAMPLES / name, name))


@pytest.mark.parametrize(
    ("mode", "image_format"), [("CMYK", "JPEG"), ("RGBA", "PNG"), ("P", "PNG")]
)
def test_load_image_converts_to_rgb(mode, image_format):
    image = UPRIGHT.quantize() if mode == "P" else UPRIGHT.convert(mode)
    assert_upright(load_image(encode_image(image, image_format), "photo"))


def test_load_image_reduces_50_megapixels():
    content = encode_image(Image.new("L", (8192, 6144)))
    assert load_image(content, "photo").size == (960, 720)


@pytest.mark.parametrize("side", [7300, 60_000])
def test_load_image_refuses_a_decompression_bomb(side):
    png = bytearray(encode_image(UPRIGHT, "PNG"))
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = zlib.crc32(png[12:29]).to_bytes(4)
    heic = (SAMPLES / "tiled-rotated.heic").read_bytes()
    heic = heic.replace(struct.pack(">II", 150, 200), struct.pack(">II", side, side))
    for content in bytes(png), heic:
        with pytest.raises(CubewrightError, match="bomb is too large"):
            load_image(content, "bomb")


def test_load_image_names_a_damaged_file():
    files = [encode_image(UPRIGHT, image_format) for image_format in ("JPEG", "PNG", "WEBP")]
    files.append((SAMPLES / "tiled-rotated.heic").read_bytes())
    for content in [b"", b"text", *(file[: len(file) * n // 4] for file in files for n in (1, 3))]:
        with pytest.raises(CubewrightError, match=r"U\.jpg is damaged"):
            load_image(content, "U.jpg")


@pytest.mark.parametrize(
    ("expected", "others"),
    [
        ("u.JPG R.png cube-F.heic D.jpg L.jfif B.jpeg", "._U.jpg notes.txt overview.jpg"),
        ("IMG_8.jpg IMG_9.jpg IMG_10.jpg IMG_11.jpg IMG_12.jpg IMG_13.jpg", "Thumbs.db"),
    ],
)
def test_list_images_orders_a_directory(tmp_path, expected, others):
    for name in f"{expected} {others}".split():
        (tmp_path / name).touch()
    assert [path.name for path in list_images(tmp_path)] == expected.split()


def test_list_images_requires_six():
    with pytest.raises(CubewrightError, match="six images, one for each face, got 5"):
        list_images([UPRIGHT] * 5)
