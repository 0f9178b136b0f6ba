"""Detecting the face in a photo, and assembling six faces into a cube."""

import base64
import io
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from cubewright.app.schemas import ColourScheme, CubeSize
from cubewright.cube import Colours
from cubewright.vision.face import SCAN_SIZES, Face
lazy from cubewright.vision import detection, images, scan

Coordinate = Annotated[float, Field(ge=-10, le=10)]
Channel = Annotated[float, Field(ge=0, le=255)]
ImageName = Annotated[str, Field(max_length=1000)]


class ScannedFace(BaseModel):
    size: CubeSize
    score: float = Field(gt=0, le=1, description="How much the grid looks like a cube's face.")
    corners: list[tuple[Coordinate, Coordinate]] = Field(
        min_length=4, max_length=4, description="Clockwise from top left, as image fractions."
    )
    samples: list[tuple[Channel, Channel, Channel]] = Field(description="RGB, row by row.")

    @model_validator(mode="after")
    def check_sample_count(self) -> Self:
        if len(self.samples) != self.size**2:
            raise ValueError("samples must have size * size entries")
        return self


class ScannedImage(BaseModel):
    name: ImageName
    faces: list[ScannedFace] = Field(
        max_length=len(SCAN_SIZES), description="One for each plausible size, best first."
    )


class DetectedImage(ScannedImage):
    named_face: str | None = Field(description="The face letter that ends the file's name.")
    preview: str | None = Field(description="A small upright JPEG, as a data URL.")


class ScanInput(BaseModel):
    images: list[ScannedImage] = Field(min_length=6, max_length=6, description="U R F D L B.")
    colours: ColourScheme = "western"


class ScannedCube(BaseModel):
    size: int
    facelets: str
    uncertain_facelets: list[int]
    image_indices: list[int] = Field(description="The image that shows each of U R F D L B.")
    warning: str | None


def scan_image(
    content: bytes, name: str, has_preview: bool, corners: list[float] | None, size: int
) -> DetectedImage:
    image = images.load_image(content, name)
    if corners:
        faces = [detection.sample_face(image, size, [corners[n : n + 2] for n in (0, 2, 4, 6)])]
    else:
        faces = detection.detect_faces(image)
    preview = None
    if has_preview:
        image.save(file := io.BytesIO(), "JPEG")
        preview = f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
    return DetectedImage(
        name=name,
        faces=[ScannedFace(**vars(face)) for face in faces],
        named_face=images.get_named_face(name),
        preview=preview,
    )


def assemble_scans(body: ScanInput) -> ScannedCube:
    names = [image.name for image in body.images]
    candidates = [[Face(**dict(face)) for face in image.faces] for image in body.images]
    faces = scan.select_faces(candidates, names)
    result = scan.assemble_cube(faces, names, Colours.read(body.colours))
    return ScannedCube(
        size=result.cube.size,
        facelets=result.cube.facelets,
        uncertain_facelets=list(result.uncertain_facelets),
        image_indices=list(result.image_indices),
        warning=str(result.warning) if result.warning else None,
    )
