"""Derive the cases of an algorithm set from generators and masks, without its algorithms."""

from cubewright.cases import AlgorithmSet
from cubewright.cases.goal import list_auf_variants
from cubewright.cube import Alg, Cube

_SUNE = "R U R' U R U2 R'"
_EDGE_FLIP = "F R U R' U' F'"
_EDGE_CYCLE = "M2 U M U2 M' U M2"
_T_PERM = "R U R' U' R' F R2 U' R' U' R U R' F'"
# By set, for each of its steps. With U, these algorithms reach every state of the step.
_GENERATORS = {
    "f2l": [("R U R'", "F' U F")],
    "oll": [(_SUNE, _EDGE_FLIP)],
    "pll": [(_T_PERM, _EDGE_CYCLE)],
    "2look-oll": [(_EDGE_FLIP,), (_SUNE,)],
    "2look-pll": [(_T_PERM,), (_EDGE_CYCLE,)],
    **{id: [(_SUNE, _T_PERM)] for id in ("coll", "cmll", "zbll", "cll")},
}


def enumerate_cases(algorithm_set: AlgorithmSet, step_index: int) -> list[list[Cube]]:
    """Return the AUF variants of each case of a step."""
    step = algorithm_set.steps[step_index]
    read_key = step.recognition_goal.read_key
    generators = list(map(Alg, ("U", *_GENERATORS[algorithm_set.id][step_index])))
    cases, visited_keys = [], set[bytes]()
    queue = [(Cube(step.size), Alg())]
    queued_keys = {read_key(queue[0][0])}
    for cube, setup in queue:
        if read_key(cube) not in visited_keys:
            cases.append(list_auf_variants(setup.inverse(), step.size))
            visited_keys.update(map(read_key, cases[-1]))
        for generator in generators:
            if (key := read_key(neighbor := cube.apply(generator))) not in queued_keys:
                queued_keys.add(key)
                queue.append((neighbor, setup + generator))
    return cases[1:]  # the first is solved
