"""Generating scrambles, with the states that they produce."""

from itertools import batched
from random import Random

from pydantic import BaseModel, Field

from cubewright.app.schemas import ColourScheme
from cubewright.cases.trainer import choose_cases
from cubewright.cube import Colours
from cubewright.errors import CubewrightError
from cubewright.scrambles import Event, find_event, scramble_many
from cubewright.scrambles.options import MAX_CROSS
from cubewright.scrambles.parser import MAX_CUBES, ScrambledPuzzle, apply_scramble
from cubewright.scrambles.provisional import generate_provisional_scramble

MAX_MOVES = 500
MAX_COUNT = 50
MAX_CUBES_PER_REQUEST = 1000


class ScrambledCube(BaseModel):
    scramble: str
    facelets: str = Field(description="The one-line text of the scrambled state.")
    colours: list[str] = Field(description="A cube's stickers as #rrggbb, in facelet order.")


class Scramble(ScrambledCube):
    event: str
    puzzle: str = Field(description="The WCA id of the event's puzzle.")
    size: int | None
    case: str | None = Field(description="The case's id, in the event of an algorithm set.")
    provisional: bool = Field(default=False, description="Random moves replace a random state.")
    cubes: list[ScrambledCube] = Field(
        description="Multi-blind only: every cube. `scramble` then has a line for each, and"
        " `facelets` and `colours` show the first."
    )


class ScrambleContext(BaseModel):
    event: str = Field("333", max_length=40)
    colours: ColourScheme = "western"


class ScrambleRequest(ScrambleContext):
    moves: int | None = Field(None, ge=1, le=MAX_MOVES, description="A count of random moves.")
    quarter_turns: int | None = Field(None, ge=1, le=MAX_MOVES, description="The same, in QTM.")
    cases: str = Field("", max_length=10_000, description="Cases or groups, comma-separated.")
    cross: int | None = Field(
        None, ge=1, le=MAX_CROSS, description="The cross length, in 333cross."
    )
    cubes: int = Field(3, ge=1, le=MAX_CUBES, description="The cube count, in multi-blind.")
    seed: str | None = Field(None, max_length=200)


class ScrambleListRequest(ScrambleRequest):
    count: int = Field(5, ge=1, le=MAX_COUNT)
    adaptive: bool = Field(
        False, description="In an algorithm set, favour slow, failed and long-unseen cases."
    )
    provisional: bool = Field(
        False, description="While tables are being built, return random moves and do not wait."
    )


def generate_provisional_scrambles(request: ScrambleListRequest) -> list[Scramble]:
    event, colours = find_event(request.event), Colours.read(request.colours)
    texts = (generate_provisional_scramble(event) for _ in range(request.count))
    scrambles = (describe_scramble(event, [apply_scramble(event, text)], colours) for text in texts)
    return [each.model_copy(update={"provisional": True}) for each in scrambles]


def generate_weighted_scrambles(
    request: ScrambleListRequest, weights: dict[str, float]
) -> list[Scramble]:
    rng = Random(request.seed)
    return [
        *generate_scrambles(request.model_copy(update={"cases": id, "seed": str(rng.random())}), 1)
        for id in choose_cases(weights, request.count, rng)
    ]


def generate_scrambles(request: ScrambleRequest, count: int) -> list[Scramble]:
    event, colours = find_event(request.event), Colours.read(request.colours)
    cube_count = request.cubes if event.result == "multi" else 1
    if count * cube_count > MAX_CUBES_PER_REQUEST:
        raise CubewrightError(
            "too_many_scrambled_cubes",
            "count times cubes must be at most {maximum:,}, got {value:,}",
            maximum=MAX_CUBES_PER_REQUEST,
            value=count * cube_count,
        )
    scrambles = scramble_many(
        event,
        count * cube_count,
        seed=request.seed,
        moves=request.moves,
        quarter_turns=request.quarter_turns,
        cases=request.cases,
        cross=request.cross,
        jobs=1,
    )
    return [
        describe_scramble(event, [apply_scramble(event, alg) for alg in attempt], colours)
        for attempt in batched(scrambles, cube_count, strict=True)
    ]


def describe_scramble(event: Event, puzzles: list[ScrambledPuzzle], colours: Colours) -> Scramble:
    cubes = [_describe_cube(puzzle, colours) for puzzle in puzzles]
    return Scramble(
        event=event.id,
        puzzle=event.puzzle,
        size=event.size,
        scramble="\n".join(cube.scramble for cube in cubes),
        facelets=cubes[0].facelets,
        colours=cubes[0].colours,
        case=puzzles[0].case,
        cubes=cubes if event.result == "multi" else [],
    )


def _describe_cube(puzzle: ScrambledPuzzle, colours: Colours) -> ScrambledCube:
    facelets = puzzle.state.facelets
    facelet_colours = [colours[face] for face in facelets] if puzzle.cube else []
    return ScrambledCube(scramble=puzzle.scramble, facelets=facelets, colours=facelet_colours)
