"""Read a cube from photos: first each face, then the six together. No image is stored."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request

from cubewright.app.dependencies import JobsDependency
from cubewright.app.jobs.scans import (
    Coordinate,
    DetectedImage,
    ImageName,
    ScanInput,
    ScannedCube,
    assemble_scans,
    scan_image,
)
from cubewright.app.schemas import CubeSize
from cubewright.vision.face import MAX_IMAGE_BYTES

router = APIRouter(prefix="/api/scan", tags=["cube"])

BODY_LIMITS = {f"{router.prefix}/face": MAX_IMAGE_BYTES}
_REQUEST_BODY = {"required": True, "content": {"application/octet-stream": {}}}


@router.post("/face", openapi_extra={"requestBody": _REQUEST_BODY})
async def detect_face(
    jobs: JobsDependency,
    request: Request,
    name: ImageName = "photo",
    preview: bool = False,
    corners: Annotated[list[Coordinate] | None, Query(min_length=8, max_length=8)] = None,
    size: CubeSize = 3,
) -> DetectedImage:
    """The body is a JPEG, PNG, WebP or HEIC file. `faces` is empty if it shows no cube.

    With `corners`, the x and y of four points, a face of `size` is read there instead.
    """
    job = partial(scan_image, await request.body(), name, preview, corners, size)
    return await jobs.run(job, "scan")


@router.post("")
async def assemble_cube(jobs: JobsDependency, body: ScanInput) -> ScannedCube:
    """The most likely legal cube, from six responses of `/api/scan/face`."""
    return await jobs.run(partial(assemble_scans, body), "scan")
