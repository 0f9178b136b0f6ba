from collections import Counter
from itertools import permutations, product

import pytest

from cubewright import Alg, Cube
from cubewright.cases import ALGORITHM_SETS, find_case, get_algorithm_set
from cubewright.cube import Pieces
from cubewright.errors import CubewrightError
from cubewright.puzzle.permutations import is_odd
from cubewright.puzzles.masks import get_cube_mask
from scripts.case_enumeration import enumerate_cases

CASE_COUNTS = {
    "f2l": 41, "oll": 57, "pll": 21, "2look-oll": 10, "2look-pll": 6,
    "coll": 42, "cmll": 42, "zbll": 493, "cll": 42,
}  # fmt: skip
ORDERS = list(permutations(range(4)))
TWISTS = [twists for twists in product(range(3), repeat=4) if sum(twists) % 3 == 0]
FLIPS = [flips for flips in product(range(2), repeat=4) if sum(flips) % 2 == 0]
IDENTITY, ZEROS = [(0, 1, 2, 3)], [(0, 0, 0, 0)]
SWAP = [(0, 1, 2, 3), (1, 0, 2, 3)]  # exactly one has the parity of the corners
# Corner orders, twists, edge orders and flips; and how many of the states need no algorithm.
LAST_LAYER_STATES = {
    "2look-oll": ((IDENTITY, TWISTS, IDENTITY, FLIPS), 1),
    "2look-pll": ((ORDERS, ZEROS, ORDERS, ZEROS), 4),
    "coll": ((ORDERS, TWISTS, SWAP, ZEROS), 4),
    "cmll": ((ORDERS, TWISTS, SWAP, [(1, 1, 0, 0)]), 4),
    "cll": ((ORDERS, TWISTS, SWAP, ZEROS), 4),
    "zbll": ((ORDERS, TWISTS, ORDERS, ZEROS), 4),
}


@pytest.mark.parametrize("set_id", ALGORITHM_SETS)
def test_enumerate_cases_gives_the_listed_cases(set_id):
    algorithm_set = ALGORITHM_SETS[set_id]
    assert len({case.id for case in algorithm_set.cases}) == CASE_COUNTS[set_id]
    for index, step in enumerate(algorithm_set.steps):
        cases = enumerate_cases(algorithm_set, index)
        found = [set(map(step.recognize, variants)) for variants in cases]
        assert Counter(case for [case] in found) == Counter(step.cases)


@pytest.mark.parametrize("set_id", LAST_LAYER_STATES)
def test_recognize_partitions_last_layer_states(set_id):
    algorithm_set, (values, solved_count) = ALGORITHM_SETS[set_id], LAST_LAYER_STATES[set_id]
    counts, solved = Counter(), Cube().pieces
    for top in product(*values):
        if is_odd(top[0]) == is_odd(top[2]):
            pieces = [layer + rest[4:] for layer, rest in zip(top, solved, strict=True)]
            cube = Cube.from_pieces(Pieces(*pieces[: 2 if algorithm_set.size == 2 else 4]))
            counts[algorithm_set.recognize(cube)] += 1
    assert counts.pop(None) == solved_count
    assert counts.keys() == set(algorithm_set.cases)


def test_zbll_groups_have_the_known_sizes():
    sizes = Counter(case.group for case in ALGORITHM_SETS["zbll"].cases)
    assert sizes == {**dict.fromkeys(["T", "U", "L", "Pi", "S", "AS"], 72), "H": 40, "PLL": 21}


@pytest.mark.parametrize("set_id", ALGORITHM_SETS)
def test_every_algorithm_solves_its_case(set_id):
    for case in ALGORITHM_SETS[set_id].cases:
        assert case.size == 2 or case.cube.facelets[4::9] == "URFDLB"
        for notation in case.algorithms:
            assert get_cube_mask(case.goal, case.size).is_solved(case.cube.apply(notation).origins)


@pytest.mark.parametrize(
    ("set_id", "solution", "expected_id"),
    [
        ("f2l", "U R U' R'", "F2L 1"),
        ("f2l", "R U2 R' U' R U R'", "F2L 17"),
        ("f2l", "R U R' L' U L", "F2L 4"),  # another slot is open
        ("2look-oll", "F R U R' U' F'", "EOLL Line"),
        ("2look-oll", "R U R' U R U2 R'", "OLL 27"),
        ("2look-pll", "F R U' R' U' R U R' F' R U R' U' R' F R F'", "CPLL Diagonal"),
        ("2look-pll", "M2 U M2 U2 M2 U M2", "PLL H"),
        ("coll", "R U R' U R U2 R'", "COLL S1"),
        ("cmll", "R U R' U R U2 R' U M' U M2", "CMLL S1"),  # the centres are offset
        ("cll", "R U R' U R U2 R'", "CLL S1"),
        ("zbll", "R U R' U' R' F R2 U' R' U' R U R' F'", "PLL T"),
    ],
)
def test_recognize_ignores_colours_and_auf(set_id, solution, expected_id):
    algorithm_set = get_algorithm_set(set_id)
    for rotation in ("", "z2", "x y"):
        cube = Cube(algorithm_set.size).apply(rotation).apply(Alg(solution).inverse()).apply("U")
        assert algorithm_set.recognize(cube).id == expected_id


def test_zbll_subgroup_is_the_coll_case():
    for case in ALGORITHM_SETS["zbll"].cases[:472]:
        assert ALGORITHM_SETS["coll"].recognize(case.cube).short_id == case.subgroup


@pytest.mark.parametrize(
    ("set_id", "cube"),
    [
        ("f2l", "R"),
        ("zbll", "F R U R' U' F'"),
        ("cmll", "R"),
        ("pll", "M' E M E'"),
        ("cll", Cube()),
    ],
)
def test_recognize_rejects_earlier_stage(set_id, cube):
    with pytest.raises(CubewrightError, match="earlier stages"):
        get_algorithm_set(set_id).recognize(cube)


@pytest.mark.parametrize(
    ("name", "moves", "expected"),
    [
        ("Sune", "(R U R’ U) R U2 R'", "(R U R' U) R U2 R'"),
        ("Sune", "U R U R' U R U2 R'", "R U R' U R U2 R'"),
        ("Sune", "L U L' U L U2 L'", "U2 L U L' U L U2 L'"),
        ("OLL 44", "Fw R U R' U' Fw'", "U2 f R U R' U' f'"),
        ("Aa", "x R' U R' D2 R U' R' D2 R2 B", "x R' U R' D2 R U' R' D2 R2 B x' U'"),
        ("Jb", "R U R' F' R U R' U' R' F R2 U' R'", "R U R' F' R U R' U' R' F R2 U' R' U'"),
        ("F2L 3", "y' R' U' R", "y' R' U' R"),
    ],
)
def test_align_algorithm_adds_aufs_and_rotation(name, moves, expected):
    assert find_case(name).align_algorithm(moves) == expected


@pytest.mark.parametrize(
    ("name", "moves", "code"),
    [
        ("Sune", "R U2 R' U' R U' R'", "algorithm_does_not_solve_case"),
        ("F2L 4", "R U R' L' U L", "algorithm_does_not_solve_case"),
        ("T", "", "algorithm_does_not_solve_case"),
        ("T", "(R U)31", "algorithm_too_long"),
    ],
)
def test_align_algorithm_rejects_other_moves(name, moves, code):
    with pytest.raises(CubewrightError) as error:
        find_case(name).align_algorithm(moves)
    assert error.value.code == code


def test_find_cases_reads_ids_and_groups():
    zbll = get_algorithm_set("ZBLL")
    counts = [len(zbll.find_cases(name)) for name in ("t", "T3", "t3-5", "PLL T", "Ua", "pll")]
    assert counts == [72, 12, 1, 1, 1, 21]
    assert find_case("zbll t3-5").id == "ZBLL T3-5"
    assert find_case("27").id == "OLL 27"
