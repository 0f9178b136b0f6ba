"""Building a lesson for a cube, and finding its shortest crosses."""

from typing import Literal

from pydantic import BaseModel, Field

from cubewright.app.schemas import ColourScheme
from cubewright.cube.colours import COLOUR_MESSAGES
lazy from cubewright.solvers import methods


class CrossesRequest(BaseModel):
    cube: str = Field(max_length=100_000, description="A 3x3, as facelets or moves.")
    colours: ColourScheme = "western"


class LessonRequest(CrossesRequest):
    method: Literal["beginner", "cfop"] = "beginner"
    cross: str | None = Field(None, max_length=20, description="The colour to start with.")


class StepAlgorithm(BaseModel):
    name: str
    moves: str
    start: int = Field(description="The index of its first move in the step's moves.")


class LessonStep(BaseModel):
    stage: str
    title: str = Field(description="The piece or case.")
    hold: str = Field(description="The orientation after the rotations that the step starts with.")
    advice: list[str] = Field(
        description="What to look for and do: one entry for each turn, the last covering the rest."
    )
    moves: str
    length: int = Field(description="In face turns.")
    algorithm: StepAlgorithm | None
    facelets: str = Field(description="The cube before the step.")
    highlight: list[int] = Field(description="Indices into `facelets` that the step is about.")
    dim: list[int] = Field(description="Indices into `facelets` that do not matter yet.")


class LessonStage(BaseModel):
    name: str
    goal: str


class Lesson(BaseModel):
    solution: str
    length: int = Field(description="In face turns.")
    cross: str = Field(description="The colour that is solved first.")
    stages: list[LessonStage]
    steps: list[LessonStep]


class ShortestCross(BaseModel):
    colour: str
    colour_label: str = Field(description="The colour in the request's language.")
    rotation: str = Field(description="Puts the cross at the bottom.")
    moves: str = Field(description="The turns that follow the rotation.")
    length: int


def build_lesson(request: LessonRequest) -> Lesson:
    lesson = methods.explain(request.cube, request.method, request.colours, cross=request.cross)
    return Lesson(
        solution=str(lesson.solution),
        length=lesson.solution.htm,
        cross=lesson.cross,
        stages=[LessonStage(name=name, goal=goal) for name, goal in lesson.goals.items()],
        steps=[_convert_step(step) for step in lesson.steps],
    )


def compute_crosses(request: CrossesRequest) -> list[ShortestCross]:
    return [
        ShortestCross(
            colour=cross.colour,
            colour_label=str(COLOUR_MESSAGES[cross.colour]),
            rotation=" ".join(move.text for move in cross.moves if move.is_rotation),
            moves=" ".join(move.text for move in cross.moves if not move.is_rotation),
            length=cross.length,
        )
        for cross in methods.shortest_crosses(request.cube, request.colours)
    ]


def _convert_step(step: methods.Step) -> LessonStep:
    algorithm = None
    if step.algorithm:
        name, moves = step.algorithm
        algorithm = StepAlgorithm(name=name, moves=str(moves), start=step.algorithm_start)
    return LessonStep(
        stage=step.stage,
        title=step.title,
        hold=step.hold,
        advice=list(step.advice),
        moves=str(step.moves),
        length=step.moves.htm,
        algorithm=algorithm,
        facelets=step.cube.facelets,
        highlight=list(step.highlight),
        dim=list(step.dim),
    )
