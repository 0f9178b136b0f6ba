"""The algorithm sets. scripts/generate_algorithms.py writes the cases in data/."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from importlib.resources import files

from cubewright.cases.algorithm_set import AlgorithmSet, Step, normalize_name
from cubewright.cases.case import Case
from cubewright.cases.last_layer import OLL, PLL
from cubewright.errors import CubewrightError

type _CaseLoader = Callable[[Step], Iterable[Case]]


def _read_cases(set_id: str) -> _CaseLoader:
    """Each line of a set's file has an id, a group, a name and algorithms, separated by tabs."""

    def load_cases(step: Step) -> Iterator[Case]:
        for line in files(__package__).joinpath("data", f"{set_id}.tsv").read_text().splitlines():
            id, group, name, notation, *others = line.split("\t")
            case = Case(id, set_id, name, group, notation, goal=step.goal, size=step.size)
            yield replace(case, alternatives=tuple(others))

    return load_cases


def _regroup_cases(cases: Iterable[Case], source_group: str, group: str) -> _CaseLoader:
    return lambda _: (replace(case, group=group) for case in cases if case.group == source_group)


def _load_zbll_cases(step: Step) -> list[Case]:
    return [*_read_cases("zbll")(step), *(replace(case, group="PLL") for case in PLL)]


_STEPS = {
    ("f2l", "F2L"): [Step("f2l", _read_cases("f2l"), recognition_mask="xcross")],
    ("oll", "OLL"): [Step("oll", lambda _: OLL)],
    ("pll", "PLL"): [Step("solved", lambda _: PLL)],
    ("2look-oll", "Two-look OLL"): [
        Step("oll-edges", _read_cases("2look-oll")),
        Step("oll", _regroup_cases(OLL, "Cross", "Corners")),
    ],
    ("2look-pll", "Two-look PLL"): [
        Step("oll+corners", _read_cases("2look-pll")),
        Step("solved", _regroup_cases(PLL, "Edges only", "Edges")),
    ],
    ("coll", "COLL"): [Step("coll", _read_cases("coll"))],
    ("cmll", "CMLL"): [Step("cmll", _read_cases("cmll"))],
    ("zbll", "ZBLL"): [Step("solved", _load_zbll_cases)],
    ("cll", "CLL"): [Step("solved", _read_cases("cll"), size=2)],
}
ALGORITHM_SETS = frozendict(
    {id: AlgorithmSet(id, name, tuple(steps)) for (id, name), steps in _STEPS.items()}
)
_SETS_BY_NAME = {
    normalize_name(name): algorithm_set
    for algorithm_set in ALGORITHM_SETS.values()
    for name in (algorithm_set.id, algorithm_set.name)
}


def get_algorithm_set(name: AlgorithmSet | str) -> AlgorithmSet:
    """Look up a set by its id or name, in any letter case."""
    if isinstance(name, AlgorithmSet):
        return name
    if algorithm_set := ALGORITHM_SETS.get(name) or _SETS_BY_NAME.get(normalize_name(name)):
        return algorithm_set
    raise CubewrightError(
        "unknown_algorithm_set",
        "{name!r} is not an algorithm set: the sets are {set_ids}",
        name=name[:40],
        set_ids=", ".join(ALGORITHM_SETS),
    )
