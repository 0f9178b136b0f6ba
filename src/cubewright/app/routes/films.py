"""Films: start one, follow it, cancel it and download it."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from cubewright.app.dependencies import FilmsDependency
from cubewright.app.error_handlers import HttpError
from cubewright.app.jobs.films import FilmJob, FilmJobs, FilmState
from cubewright.app.schemas import ColourScheme, check_move_count
from cubewright.cube import SIZES, Cube
from cubewright.film import FilmStyle, Timeline
from cubewright.film.render import FORMATS
from cubewright.film.style import LIMITS
from cubewright.i18n import Message

# The encoder's memory grows with the frame size.
_LIMITS = LIMITS | {side: (LIMITS[side][0], 1920) for side in ("width", "height")}
_NOT_FOUND = Message("film_not_found", "this film no longer exists: render it again")

router = APIRouter(prefix="/api/films", tags=["films"])

FilmId = Annotated[str, Path(max_length=40)]


def _build_field(name: str, description: str) -> Any:
    minimum, maximum = _LIMITS[name]
    return Field(getattr(FilmStyle, name), ge=minimum, le=maximum, description=description)


class FilmStyleOptions(BaseModel):
    width: int = _build_field("width", "Pixels.")
    height: int = _build_field("height", "Pixels.")
    fps: int = _build_field("fps", "Frames a second.")
    speed: float = _build_field("speed", "Quarter turns a second.")
    rest: float = _build_field("rest", "Seconds at each end.")
    azimuth: float = _build_field("azimuth", "Degrees: 0 faces F and 90 faces R.")
    elevation: float = _build_field("elevation", "Degrees above the horizon.")
    orbit: float = _build_field("orbit", "Degrees that the camera travels.")
    background: str = Field(
        "light", max_length=40, description="light, dark, a colour, or transparent (WebM and PNG)."
    )
    colours: ColourScheme = "western"
    captions: bool = False
    mask: str | None = Field(
        None, max_length=10_000, description="Mask names, or facelets with dots for grey stickers."
    )


class FilmRequest(FilmStyleOptions):
    alg: str | None = Field(None, max_length=100_000, description="Null for random turns.")
    setup: str = Field("", max_length=100_000, description="Moves or facelets.")
    size: int | None = Field(None, ge=SIZES[0], le=SIZES[-1])
    reverse: bool = False
    seed: str | None = Field(None, max_length=200)
    moves: int | None = Field(None, description="The number of random turns: 20 by default.")
    format: Literal["mp4", "webm", "gif", "png"] = "mp4"


class FilmStatus(BaseModel):
    id: str
    state: FilmState
    fraction: float = Field(description="How much is done, from 0 to 1.")
    error: str | None


@router.post("", status_code=202)
def start_film(films: FilmsDependency, body: FilmRequest) -> FilmStatus:
    """Start a film in the background."""
    style = FilmStyle(**body.model_dump(include=set(FilmStyleOptions.model_fields)))
    check_move_count(body.setup, body.size)
    setup = Cube.read(body.setup, body.size, style.colours)
    timeline = Timeline.of(body.alg, setup=setup, seed=body.seed, moves=body.moves)
    timeline = timeline.reversed() if body.reverse else timeline
    return _build_status(films.start(timeline, style, f".{body.format}"))


@router.get("/{id}")
async def get_film_status(films: FilmsDependency, id: FilmId) -> FilmStatus:
    """A film's state and progress."""
    return _build_status(_find_film(films, id))


@router.get(
    "/{id}/file",
    response_class=FileResponse,
    responses={200: {"content": {kind: {} for kind in FORMATS.values()}}},
)
def get_film_file(films: FilmsDependency, id: FilmId) -> FileResponse:
    """The finished film."""
    job = _find_film(films, id)
    if job.state == "failed":
        raise HttpError(409, Message("film_failed", "the film failed: {reason}", reason=job.error))
    if job.state == "running":
        raise HttpError(409, Message("film_not_finished", "this film is not finished"))
    if not job.path.exists():  # the temporary directory was cleaned
        raise HttpError(404, _NOT_FOUND)
    return FileResponse(job.path, media_type=FORMATS[job.path.suffix], filename=job.path.name)


@router.delete("/{id}", status_code=204)
def discard_film(films: FilmsDependency, id: FilmId) -> None:
    """Cancel a film, or delete a finished one."""
    films.discard(id)


def _find_film(films: FilmJobs, id: str) -> FilmJob:
    if job := films.find(id):
        return job
    raise HttpError(404, _NOT_FOUND)


def _build_status(job: FilmJob) -> FilmStatus:
    return FilmStatus(id=job.id, state=job.state, fraction=job.fraction, error=job.error)
