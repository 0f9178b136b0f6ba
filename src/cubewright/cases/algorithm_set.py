"""An algorithm set: its steps, the enumeration of their cases, and recognition."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from cubewright.cases.case import Case
from cubewright.cases.goal import Goal, get_goal, list_auf_variants
from cubewright.cube import Alg, Cube
from cubewright.cube.state import as_cube
from cubewright.errors import CubewrightError


@dataclass(frozen=True)
class Step:
    """One look at the cube, after which one algorithm reaches `goal`."""

    goal: str  # the name of a mask
    load_cases: Callable[[Step], Iterable[Case]]
    size: int = 3
    recognition_mask: str | None = None  # if recognition reads fewer pieces than `goal` has

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        return tuple(self.load_cases(self))

    def recognize(self, cube: Cube) -> Case | None:
        """Return None if at most an AUF remains. Raise KeyError for a state of an earlier step."""
        return self._cases_by_key[self.recognition_goal.read_key(cube)]

    @cached_property
    def recognition_goal(self) -> Goal:
        return get_goal(self.recognition_mask or self.goal, self.size)

    @cached_property
    def _cases_by_key(self) -> dict[bytes, Case | None]:
        return dict.fromkeys(self.recognition_goal.final_aufs) | {
            self.recognition_goal.read_key(cube): case
            for case in self.cases
            for cube in list_auf_variants(case.alg, self.size)
        }


@dataclass(frozen=True)
class AlgorithmSet:
    id: str
    name: str
    steps: tuple[Step, ...]  # two in a two-look set

    @property
    def size(self) -> int:
        return self.steps[0].size

    @property
    def goal(self) -> str:
        """The name of the mask that is solved after the last step."""
        return self.steps[-1].goal

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        return tuple(case for step in self.steps for case in step.cases)

    def recognize(self, cube: Cube | Alg | str) -> Case | None:
        """Return the case of the first unsolved step, or None if at most an AUF remains.

        The last layer must be on top; the colours do not matter.
        """
        cube = as_cube(cube, self.size)
        try:
            if cube.size == self.size:
                return next(filter(None, (step.recognize(cube) for step in self.steps)), None)
        except KeyError:
            pass
        raise CubewrightError(
            "not_a_case",
            "this is no {set} case: it needs a {size}x{size} whose earlier stages are solved",
            set=self.name,
            size=self.size,
        )

    def select_cases(self, names: Iterable[str] | str) -> list[Case]:
        """Return the cases that the comma-separated `names` select, in order; all if none."""
        ids = {case.id for name in split_names(names) for case in self.find_cases(name)}
        return [case for case in self.cases if case.id in ids or not ids]

    def find_cases(self, name: str) -> tuple[Case, ...]:
        """Return the case with this id or name, or the cases of this group, in any letter case."""
        if cases := self.cases_by_name.get(normalize_name(name)):
            return cases
        raise CubewrightError(
            "unknown_case_in_set",
            "{name!r} is not a case or group of {set}: `cubewright algorithms {id}` lists them",
            name=name[:40],
            set=self.name,
            id=self.id,
        )

    @cached_property
    def cases_by_name(self) -> dict[str, tuple[Case, ...]]:
        """By normalised name. An id hides a group of the same name, and a group hides the rest."""
        name_getters: list[Callable[[Case], str | None]] = [
            lambda case: case.name,
            lambda case: case.short_id,
            lambda case: case.subgroup,
            lambda case: case.group,
            lambda case: case.id,
        ]
        index: dict[str, tuple[Case, ...]] = {}
        for get_name in name_getters:
            matches: dict[str, list[Case]] = {}
            for case in self.cases:
                if name := get_name(case):
                    matches.setdefault(normalize_name(name), []).append(case)
            index |= {name: tuple(cases) for name, cases in matches.items()}
        return index


def split_names(names: Iterable[str] | str) -> list[str]:
    texts = [names] if isinstance(names, str) else map(str, names)
    return [name for text in texts for name in text.split(",") if name.strip()]


def normalize_name(name: str) -> str:
    return re.sub(r"[\s_'-]", "", name).lower()
