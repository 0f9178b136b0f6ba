"""The validated options of a scramble."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

from cubewright.errors import CubewrightError
from cubewright.events import Event, ScramblerKind, find_event
lazy from cubewright.cases import get_algorithm_set
lazy from cubewright.cases.algorithm_set import split_names

MAX_LENGTH = 10_000
MAX_CROSS = 8
DEFAULT_CROSS = 5


@dataclass(frozen=True)
class ScrambleOptions:
    event: Event
    moves: int | None
    quarter_turns: int | None
    cases: tuple[str, ...]  # sorted ids
    cross: int | None

    @property
    def scrambler_kind(self) -> ScramblerKind:
        return "random-move" if self.moves or self.quarter_turns else self.event.scrambler


def parse_options(
    event: Event | str = "333",
    moves: int | None = None,
    quarter_turns: int | None = None,
    cases: Iterable[str] | str = (),
    cross: int | None = None,
) -> ScrambleOptions:
    event = find_event(event)
    if moves is not None or quarter_turns is not None:
        _check_length(event, moves, quarter_turns)
    if event.scrambler == "cross":
        cross = _check_range("cross", DEFAULT_CROSS if cross is None else cross, MAX_CROSS)
    elif cross is not None:
        raise CubewrightError(
            "cross_in_other_event",
            "cross applies only to the event 333cross, not to {event}",
            event=event.id,
        )
    return ScrambleOptions(event, moves, quarter_turns, _parse_case_ids(event, cases), cross)


def _check_range(name: str, value: int, maximum: int) -> int:
    if not (isinstance(value, Integral) and 1 <= value <= maximum):
        raise CubewrightError(
            "scramble_option_out_of_range",
            "{name} must be an integer from 1 to {maximum:,}, got {value!r}",
            name=name,
            maximum=maximum,
            value=value,
        )
    return value


def _check_length(event: Event, moves: int | None, quarter_turns: int | None) -> None:
    if moves is not None and quarter_turns is not None:
        raise CubewrightError("two_scramble_lengths", "give moves or quarter_turns, not both")
    if event.size is None or event.training:
        raise CubewrightError(
            "length_in_other_event",
            "moves and quarter_turns apply only to cube events other than training, not to {event}",
            event=event.id,
        )
    for name, value in (("moves", moves), ("quarter_turns", quarter_turns)):
        if value is not None:
            _check_range(name, value, MAX_LENGTH)


def _parse_case_ids(event: Event, cases: Iterable[str] | str) -> tuple[str, ...]:
    if not cases or not (names := split_names(cases)):
        return ()
    if event.cases is None:
        raise CubewrightError(
            "cases_in_other_event",
            "cases applies only to the event of an algorithm set, such as 333pll, not to {event}",
            event=event.id,
        )
    return tuple(sorted(case.id for case in get_algorithm_set(event.cases).select_cases(names)))
