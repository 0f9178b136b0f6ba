"""Diagrams, as images that a page can point at."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from cubewright.app.schemas import ColourScheme, PuzzleId, check_move_count
from cubewright.cube import SIZES
from cubewright.pictures import draw
from cubewright.pictures.diagrams import WIDTHS
from cubewright.pictures.projections import AZIMUTH, ELEVATION, View
from cubewright.puzzles.masks import MASK_NAMES

router = APIRouter(prefix="/api", tags=["pictures"])

_SVG = "image/svg+xml"


class DiagramRequest(BaseModel):
    cube: str = Field("", max_length=10_000, description="Moves, or facelets.")
    puzzle: PuzzleId = None
    view: View = "net"
    size: int | None = Field(None, ge=SIZES[0], le=SIZES[-1])
    colours: ColourScheme = "western"
    mask: str | None = Field(
        None, max_length=10_000, description=f"Facelets with dots, or {', '.join(MASK_NAMES)}."
    )
    case: bool = Field(False, description="Draw the position that the moves solve.")
    arrows: bool = Field(False, description="Show where the moves carry each piece.")
    azimuth: float = Field(AZIMUTH, ge=-360, le=360, description="The camera's degrees.")
    elevation: float = Field(ELEVATION, ge=-90, le=90)
    width: int | None = Field(None, ge=WIDTHS[0], le=WIDTHS[-1], description="In pixels.")


# FastAPI would give a response class's own media type to error responses too, which are JSON.
@router.get("/diagram", response_class=Response, responses={200: {"content": {_SVG: {}}}})
def get_diagram(query: Annotated[DiagramRequest, Query()]) -> Response:
    """A diagram of a puzzle, as SVG."""
    check_move_count(query.cube, query.size, query.puzzle)
    diagram = draw(**query.model_dump())
    return Response(diagram.svg, 200, {"Cache-Control": "private, max-age=3600"}, _SVG)
