"""The events that can be timed."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cubewright import events
from cubewright.i18n.names import translate_name
lazy from cubewright.cases import get_algorithm_set
lazy from cubewright.cube import Cube
lazy from cubewright.puzzles.masks import MASKED_FACELET, get_cube_mask

router = APIRouter(prefix="/api/events", tags=["scrambles"])


class Event(BaseModel):
    id: str
    name: str
    label: str = Field(description="The name in the request's language.")
    size: int | None
    scrambler: Literal["random-state", "random-move"]
    length: int | None
    round: events.Round
    result: events.Result
    inspection: bool
    blind: bool
    training: bool
    cases: str | None
    goal: str | None = Field(
        description="Where a training event ends before the cube is solved: the solved facelets,"
        " with a dot for each that does not matter. It is met up to AUF."
    )
    note: str


def _get_goal(event: events.Event) -> str | None:
    if event.size is None or not (event.cases or event.scrambler == "cross"):
        return None
    mask_name = get_algorithm_set(event.cases).goal if event.cases else "cross"
    labels = get_cube_mask(mask_name, event.size).labels
    if labels.all():
        return None
    pairs = zip(Cube(event.size).facelets, labels, strict=True)
    return "".join(letter if label else MASKED_FACELET for letter, label in pairs)


@router.get("")
def list_events() -> list[Event]:
    """Every event, in menu order."""
    return [
        Event(
            id=event.id,
            name=event.name,
            label=translate_name(event.name),
            size=event.size,
            scrambler="random-state" if event.random_state else "random-move",
            length=event.length,
            round=event.round,
            result=event.result,
            inspection=event.inspection,
            blind=event.affix == "orientation",
            training=event.training,
            cases=event.cases,
            goal=_get_goal(event),
            note=str(event.note or ""),
        )
        for event in events.EVENTS.values()
    ]
