"""Parse the Cube page's input: states, algorithms and links."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cubewright.app.geometry_schemas import PuzzleMove
from cubewright.app.puzzle_axes import locate_move
from cubewright.app.puzzle_geometry import describe_move
from cubewright.app.schemas import (
    MAX_CUBE_SIZE,
    MAX_MOVES,
    ColourScheme,
    CubeSize,
    CubeText,
    PuzzleId,
    PuzzleInput,
    require_polyhedral,
)
from cubewright.cube import Alg, Colours, SizeError
from cubewright.cube.colours import COLOUR_MESSAGES
from cubewright.cube.links import read_link
from cubewright.errors import CubewrightError
from cubewright.notation.puzzle_alg import PuzzleAlg
from cubewright.puzzles import get_cube_puzzle, get_puzzle
from cubewright.puzzles.cube import CubePuzzle

router = APIRouter(prefix="/api/cube", tags=["cube"])


class CubeState(BaseModel):
    facelets: str


class AlgInput(BaseModel):
    alg: CubeText
    size: CubeSize = 3
    puzzle: PuzzleId = None


class PlaybackInput(BaseModel):
    puzzle: str = Field(max_length=20, description="A WCA id.")
    start: str = Field(max_length=1000, description="The one-line text of the first state.")
    alg: CubeText


class PlaybackFrame(CubeState):
    span: tuple[int, int] = Field(description="That of the move that leads to this state.")


class ParsedMove(PuzzleMove):
    span: tuple[int, int] = Field(description="Its start and end in the text, in code points.")


class LinkInput(BaseModel):
    link: CubeText


class LinkContent(BaseModel):
    size: int
    setup: str
    alg: str


@router.post("/state")
def parse_state(body: PuzzleInput) -> CubeState:
    """The facelets of a state. For an impossible one, the error lists the facelets at fault."""
    return CubeState(facelets=body.parse_state().facelets)


@router.post("/turns")
def parse_moves(body: AlgInput) -> list[ParsedMove]:
    """The moves of an algorithm, with groups, conjugates and commutators expanded."""
    definition = get_puzzle(body.puzzle) if body.puzzle else get_cube_puzzle(body.size)
    puzzle = require_polyhedral(definition)
    alg = Alg(body.alg) if isinstance(puzzle, CubePuzzle) else puzzle.parse_alg(body.alg)
    _check_playback_length(len(alg))
    if isinstance(alg, Alg) and isinstance(puzzle, CubePuzzle):
        alg.turns(puzzle.size)  # locates a move that is too deep for this size
    moves = {move: (locate_move(puzzle, move), describe_move(puzzle, move)) for move in {*alg}}
    return [
        ParsedMove(name=name, description=description, span=move.span, **turn._asdict())
        for move in alg
        for turn, (name, description) in [moves[move]]
    ]


@router.post("/frames")
def list_frames(body: PlaybackInput) -> list[PlaybackFrame]:
    """The state after each move of an algorithm, for a puzzle that has only a flat picture."""
    puzzle = get_puzzle(body.puzzle)
    pattern, alg, frames = puzzle.parse_pattern(body.start), puzzle.parse_alg(body.alg), []
    _check_playback_length(len(alg))
    for move in alg:
        pattern = pattern.apply(PuzzleAlg(alg.grammar, (move,), alg.source))
        frames.append(PlaybackFrame(facelets=pattern.facelets, span=move.span))
    return frames


@router.post("/link")
def parse_link(body: LinkInput) -> LinkContent:
    """The size, set-up and moves in a link to alg.cubing.net, Twizzle or CubeDB."""
    size, setup, alg = read_link(body.link)
    if size > MAX_CUBE_SIZE:
        raise SizeError(
            "link_size_too_large",
            "this link is for a {size}x{size}, and the largest cube shown is {maximum}x{maximum}",
            size=size,
            maximum=MAX_CUBE_SIZE,
        )
    return LinkContent(size=size, setup=setup, alg=alg)


@router.get("/colour-names")
def get_colour_names(colours: ColourScheme = "western") -> list[str]:
    """The name of each colour of a scheme, in the order U R F D L B."""
    return [str(COLOUR_MESSAGES[name]) for name in Colours.read(colours).names]


def _check_playback_length(move_count: int) -> None:
    if move_count > MAX_MOVES:
        raise CubewrightError(
            "playback_too_long",
            "an algorithm to play must have at most {maximum:,} moves, got {count:,}",
            maximum=MAX_MOVES,
            count=move_count,
        )
