import csv
from concurrent.futures import CancelledError
from itertools import count, groupby, islice, product

import pytest

from cubewright import Alg, Cube, CubewrightError, get_puzzle, search_algorithms
from cubewright.puzzles.masks import get_cube_mask, ignore_pieces
from cubewright.runtime.cancellation import cancel_when
from cubewright.search.algorithms import AlgorithmSearch

CUBE = get_puzzle("333")
SUNE, T_PERM = "R U R' U R U2 R'", "R U R' U' R' F R2 U' R' U' R U R' F'"
H_PERM = "M2 U M2 U2 M2 U M2"
SCRAMBLE = "R' U' F D2 L2 F R2 U2 R2 B D2 L B2 D' B2 L' R' B D2 B U2 L U2 R' U' F"


def list_algorithms(state, **options):
    return [str(alg) for alg in search_algorithms(state, **options)]


def test_search_algorithms_matches_reference_lengths_and_counts(reference):
    with (reference / "solver" / "search-cases.tsv").open() as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    workloads = groupby(cases, key=lambda case: (case["puzzle"], case["generators"]))
    for (puzzle, generators), group in workloads:
        for case in islice(group, 3):
            algs = list(search_algorithms(case["scramble"], puzzle=puzzle, generators=generators))
            lengths = [int(case["optimal_length"])] * int(case["solution_count"])
            assert [len(alg) for alg in algs] == lengths
            start = get_puzzle(puzzle).solved.apply(case["scramble"])
            assert all(start.apply(alg).is_solved for alg in algs)


@pytest.mark.parametrize("metric", ["htm", "qtm", "stm"])
def test_search_algorithms_agrees_with_brute_force(metric):
    """Only U preserves the goal, so the useless sequences are those that end with it."""
    mask = get_cube_mask("cross").select([28, 25])
    start, expected = CUBE.solved.apply("M U"), set()
    powers = [[face + suffix for suffix in ("", "2", "'")] for face in "MU"]
    for length in range(1, 7):
        for moves in product(*(powers[index % 2] for index in reversed(range(length)))):
            alg = Alg(moves)
            if getattr(alg, metric) <= 6 and mask.is_solved(start.apply(str(alg))):
                expected.add(str(alg))
    search = AlgorithmSearch(CUBE, "M,U", mask, metric)
    solutions = list(search.iter_solutions(start, max_moves=6))
    assert sorted(map(str, solutions)) == sorted(expected)
    lengths = [solution.length for solution in solutions]
    assert lengths == sorted(getattr(Alg(alg), metric) for alg in expected) != []


def test_search_algorithms_counts_commuting_orders_once():
    assert list_algorithms("D U L R", generators="U,D,R,L") == ["R' L' U' D'"]


@pytest.mark.parametrize("generators", ["R,U", "R U", "<R, U>", "RU", ["R", "U"], "R', R2, U,"])
def test_search_algorithms_reads_generator_notations(generators):
    assert list_algorithms(Alg(SUNE).inverse(), generators=generators) == [SUNE]


def test_search_algorithms_uses_only_half_turns_of_half_turn_generators():
    algs = list_algorithms(T_PERM, generators="U,D,R2,L2,F2,B2")
    assert {move[1:] for alg in algs for move in alg.split() if move[0] not in "UD"} == {"2"}


@pytest.mark.parametrize("goal", ["cross", "xcross", "eo", "eoline", "dr", "first-block"])
def test_search_algorithms_reaches_named_goal(goal):
    algs = list_algorithms(SCRAMBLE, goal=goal)
    assert {get_cube_mask(goal).is_solved(CUBE.solved.apply(f"{SCRAMBLE} {a}")) for a in algs} == {
        True
    }


def test_search_algorithms_htr_requires_half_turn_subgroup():
    three_cycle = "R' F R' B2 R F' R' B2 R2"
    scramble = f"U R2 F2 U' {three_cycle} R2 U R2 U' {three_cycle}"
    half_turns = AlgorithmSearch(CUBE, "U2,R2,F2,D2,L2,B2").group
    algs = list_algorithms(scramble, goal="htr", generators="U,D,R2,L2,F2,B2", extra_moves=1)
    assert {CUBE.get_transformation(f"{scramble} {alg}") in half_turns for alg in algs} == {True}


def test_search_algorithms_puts_stage_on_bottom_of_rotated_cube():
    assert list_algorithms("z2 U F", goal="cross") == ["F'"]
    assert list_algorithms(Cube().apply("z2 U F"), goal="cross") == ["F'"]
    assert list_algorithms("z2 U F", goal="first-block") == ["F'"]


def test_search_algorithms_accepts_any_final_orientation():
    assert list_algorithms("L", puzzle="222") == ["R'"]
    assert list_algorithms("L U", generators="Rw,U") == ["U' Rw'"]


def test_search_algorithms_ignores_chosen_pieces():
    goal = ignore_pieces("UF,UR,UB,UL", CUBE)
    assert list_algorithms(H_PERM, goal=goal) == [""]


def test_search_algorithms_writes_free_aufs_in_parentheses():
    state = Alg(f"U {SUNE} U2").inverse()
    assert list_algorithms(state, generators="R,U", auf=True) == [f"(U) {SUNE} (U2)"]


def test_search_algorithms_lists_algorithm_of_symmetric_case_once():
    search = AlgorithmSearch(CUBE, "M,U", metric="stm", auf=True)
    algs = [str(solution.alg) for solution in search.iter_solutions(H_PERM)]
    assert algs.count(H_PERM) == 1


@pytest.mark.parametrize("state", ["R U F", Cube().apply("R U F").facelets])
def test_search_algorithms_inverse_solves_inverse_scramble(state):
    assert list_algorithms(state, inverse=True) == ["R U F"]


@pytest.mark.parametrize(("alg", "goal"), [(T_PERM, "solved"), (SUNE, "solved"), (SUNE, "oll")])
def test_search_algorithms_ranks_usual_algorithm_first(alg, goal):
    ranked = search_algorithms(
        Alg(alg).inverse(), generators="R,U,F", goal=goal, rank="fingertricks", extra_moves=2
    )
    assert str(next(ranked)) == alg


@pytest.mark.parametrize(
    ("puzzle", "scramble"),
    [
        ("555", "Rw U 3Fw"),
        ("pyram", "U L' b R"),
        ("skewb", "R U L B"),
        ("minx", "R U2 F BL'"),
        ("fto", "R U BR' F"),
        ("sq1", "(1,0) / (2,-1) / (0,1) / (-3,0)"),
        ("clock", "UR3+ y2 ALL2- L1+"),
    ],
)
def test_search_algorithms_solves_any_puzzle(puzzle, scramble):
    start = get_puzzle(puzzle).solved.apply(scramble)
    assert {start.apply(str(alg)).is_solved for alg in search_algorithms(start)} == {True}


def test_search_algorithms_gives_same_order_on_two_threads():
    results = [
        list(AlgorithmSearch(CUBE, "R,U,F").iter_solutions(T_PERM, max_moves=16, jobs=jobs))
        for jobs in (1, 2)
    ]
    assert results[0] == results[1] != []


def test_search_algorithms_is_lazy_and_cancellable():
    assert str(next(search_algorithms("R", max_moves=100))) == "R'"
    polls = count()
    with pytest.raises(CancelledError), cancel_when(lambda: next(polls) > 150):
        next(search_algorithms(SCRAMBLE))


@pytest.mark.parametrize(
    ("state", "options", "code"),
    [
        (T_PERM, {"generators": "R,U"}, "unreachable_goal"),
        ("F R U R' U' F'", {"generators": "R,U", "goal": "oll"}, "unreachable_goal"),
        ("Rw U", {"puzzle": "444", "generators": "R,U,F,D,L,B"}, "unreachable_goal"),
        ("U", {"generators": "U2,R2,F2,D2,L2,B2", "goal": "htr"}, "unreachable_goal"),
        ("R", {"generators": ""}, "invalid_generator_count"),
        (Cube(12), {}, "generators_required"),
        ("R", {"generators": "R,x"}, "invalid_generator"),
        ("R", {"generators": "R4"}, "invalid_generator"),
        ("R", {"metric": "etm"}, "unknown_metric"),
        ("R", {"rank": "speed"}, "unknown_ranking"),
        ("R", {"max_moves": -1}, "invalid_move_count"),
        ("R", {"puzzle": "skewb", "rank": "fingertricks"}, "ranking_needs_cube"),
        (Cube(4).apply("Rw"), {"inverse": True}, "ambiguous_inverse"),
        (Cube(4), {"puzzle": CUBE}, "state_of_other_puzzle"),
    ],
)
def test_search_algorithms_refuses_before_iteration(state, options, code):
    with pytest.raises(CubewrightError) as error:
        search_algorithms(state, **options)
    assert error.value.code == code


@pytest.mark.parametrize("generators", ["R,U," * 5000, "((R U)999)499"], ids=["list", "repeat"])
def test_search_algorithms_rejects_too_many_generators(generators):
    with pytest.raises(CubewrightError, match="from 1 to 32 moves"):
        search_algorithms("R", generators=generators)


def test_search_algorithms_rejects_a_goal_that_ignores_one_of_identical_pieces():
    solved = Cube(4).facelets
    options = {"puzzle": "444", "generators": "R,U"}
    with pytest.raises(CubewrightError, match="identical pieces"):
        search_algorithms("R", goal=f"{solved[:6]}.{solved[7:]}", **options)
    assert list_algorithms("R", goal=ignore_pieces("U", get_puzzle("444")), **options) == ["R'"]


def test_search_algorithms_rejects_a_square1_whose_shape_blocks_every_solution():
    options = {"puzzle": "sq1", "generators": "(2,0),(0,3),/"}
    with pytest.raises(CubewrightError, match="no sequence of"):
        search_algorithms("(0,1)", **options)
    assert list_algorithms("/ (0,3) / (2,0)", **options) == ["(-2,0) / (0,-3) /"]
