"""The Square-1 in two phases: reach the cube shape, then solve within it. Lengths count slashes."""

from functools import cache
from itertools import product
from random import Random

import numpy as np

from cubewright.notation import MoveNode
from cubewright.notation.puzzle_alg import PuzzleAlg
from cubewright.puzzle.definition import Pattern
from cubewright.puzzle.geometry import Indices
from cubewright.puzzles import get_puzzle
from cubewright.puzzles.square1 import (
    IS_SECOND_HALF,
    LAYER_SIZE,
    SLASH,
    SOLVED_WEDGES,
    WEDGE_COUNT,
    LayerTurns,
    expand_wedges,
    reduce_steps,
)
from cubewright.runtime.jit import jit_kernel
from cubewright.search import ida_star
from cubewright.search.breadth_first import IntTable
from cubewright.search.coordinates import Coordinate
from cubewright.search.encoding import apply_solutions
from cubewright.search.ida_star import LENGTH, MOVES, ROOT
from cubewright.search.move_set import MoveSet
from cubewright.search.multi_phase import PhaseSearch
from cubewright.search.phase import SearchPhase
from cubewright.search.pruning_tables import PruningTable
from cubewright.solvers.phases.square1_shapes import (
    TURNS,
    ShapePhase,
    allows_slash,
    convert_to_state,
    get_slash_permutation,
    get_turn_permutations,
)

type Turn = tuple[int, int]

_TABLE_DEPTH = 7
# Batches of shape solutions are tried until one gives `_TARGET_LENGTH` slashes or fewer.
_BATCH_SIZES, _TARGET_LENGTH = (80, 320, 800), 12
_EDGES = [wedge for wedge, name in enumerate(SOLVED_WEDGES) if name.isdigit()]
_CORNERS = (np.flatnonzero(IS_SECOND_HALF) - 1).tolist()  # their first halves
# The turns from the aligned cube shape after which a slash keeps that shape.
_CUBE_TURNS = [(top, bottom) for top, bottom in TURNS if (top % 3, bottom % 3) in ((1, 0), (0, 2))]


def _get_turn_permutation(top: int, bottom: int) -> Indices:
    return np.asarray(get_turn_permutations()[top % LAYER_SIZE * LAYER_SIZE + bottom % LAYER_SIZE])


@cache
def get_phases() -> tuple[ShapePhase, SearchPhase]:
    """A move of the second phase undoes its turn after the slash, so that the moves are a group."""
    slash, turns = get_slash_permutation(), get_turn_permutations()
    shape_moves = {f"{pair} /": turn[slash] for pair, turn in zip(TURNS, turns, strict=True)}
    cube_moves = {
        f"[({top},{bottom}): /]": _get_turn_permutation(top, bottom)[slash][
            _get_turn_permutation(-top, -bottom)
        ]
        for top, bottom in _CUBE_TURNS
    }
    alignments = {
        str(pair): _get_turn_permutation(*pair)
        for steps in (3, 6, 9)
        for pair in ((steps, 0), (0, steps))
    }
    corners, edges = np.zeros((2, len(slash)), np.intp)
    corners[[*_CORNERS, WEDGE_COUNT]] = np.arange(1, len(_CORNERS) + 2)  # and the middle layer
    edges[_EDGES] = np.arange(1, len(_EDGES) + 1)
    top, middle = np.arange(LAYER_SIZE), np.arange(WEDGE_COUNT, len(slash))
    bottom = top + LAYER_SIZE
    layer_swap = np.concatenate([np.roll(bottom, -1), np.roll(top, 1), middle])
    reflection = np.concatenate([np.roll(top[::-1], 2), np.roll(bottom[::-1], 4), middle])
    return ShapePhase(
        "Square-1-shapes-1", MoveSet(shape_moves), (), candidate_count=2
    ), SearchPhase(
        "Square-1",
        MoveSet(cube_moves | alignments),
        [PruningTable(Coordinate(corners, is_reduced=True), Coordinate(edges), _TABLE_DEPTH)],
        goal_moves=tuple(alignments),
        symmetries=[*alignments.values(), layer_swap, reflection],
        candidate_count=max(_BATCH_SIZES),
    )


def _find_turns(pattern: Pattern) -> list[Turn]:
    """Return the turns of a solution, which has a slash between each two."""
    shape_phase, cube_phase = get_phases()
    state, turns = convert_to_state(pattern).astype(np.uint8), get_turn_permutations()
    first_turn = 0 if allows_slash(state) else int(allows_slash(state[turns]).argmax())
    state = state[turns[first_turn]]
    states = np.array([state, state[get_slash_permutation()]])  # each index is a prefix length
    search = PhaseSearch(shape_phase, shape_phase.encode(states, (0, 1)))
    steps: list[Turn | None] = []
    max_length = ida_star.MAX_DEPTH
    for batch_size in _BATCH_SIZES:
        shape_solutions = search.find_solutions(batch_size)
        cubes = apply_solutions(shape_phase.moves.permutations, states, shape_solutions)
        alignments = _align_layers(cubes, turns)
        roots = cube_phase.encode(cubes, shape_solutions[:, ROOT] + shape_solutions[:, LENGTH])
        solutions = PhaseSearch(cube_phase, roots, max_length=max_length).find_solutions(1)
        if not len(solutions):
            continue
        index = solutions[0, ROOT]
        steps = [TURNS[first_turn], *[None] * shape_solutions[index, ROOT]]
        for move in _get_moves(shape_solutions[index]):
            steps += TURNS[move], None
        steps.append(TURNS[alignments[index]])
        for top, bottom in map(_CUBE_TURNS.__getitem__, _get_moves(solutions[0])):
            steps += (top, bottom), None, (-top, -bottom)
        [end] = apply_solutions(cube_phase.moves.permutations, cubes, solutions).tolist()
        steps.append((end[0], end[LAYER_SIZE]))
        max_length = steps.count(None) - 1
        if max_length < _TARGET_LENGTH:
            break
    return _merge_turns(steps)


@jit_kernel
def _align_layers(cubes: ida_star.Bytes, turns: Indices) -> Indices:
    """Turn each cube's layers to the solved state's alignment, in place. Return the turns."""
    alignments, source = np.empty(len(cubes), np.intp), np.empty(WEDGE_COUNT, np.uint8)
    for index in range(len(cubes)):
        cube = cubes[index]
        top = 0 if IS_SECOND_HALF[cube[1]] else LAYER_SIZE - 1
        bottom = 0 if IS_SECOND_HALF[cube[LAYER_SIZE + 2]] else 1
        alignments[index] = top * LAYER_SIZE + bottom
        for wedge in range(WEDGE_COUNT):
            source[wedge] = cube[wedge]
        for wedge in range(WEDGE_COUNT):
            cube[wedge] = source[turns[alignments[index], wedge]]
    return alignments


def _get_moves(solution: IntTable) -> list[int]:
    return list(solution[MOVES : MOVES + solution[LENGTH]].tolist())


def _merge_turns(steps: list[Turn | None]) -> list[Turn]:
    """None is a slash."""
    turns = [(0, 0)]
    for step in steps:
        if step:
            turns[-1] = turns[-1][0] + step[0], turns[-1][1] + step[1]
        else:
            turns.append((0, 0))
    return turns


@cache
def _create_turn_nodes(top: int, bottom: int) -> tuple[MoveNode, ...]:
    return (LayerTurns("UD", top, bottom=bottom),) if top or bottom else ()


def _create_alg(turns: list[Turn]) -> PuzzleAlg:
    nodes: list[MoveNode] = []
    for top, bottom in turns:
        nodes += *_create_turn_nodes(reduce_steps(top), reduce_steps(bottom)), SLASH
    return PuzzleAlg(get_puzzle("sq1").grammar, tuple(nodes[:-1]))


def solve_square1(pattern: Pattern) -> PuzzleAlg:
    return _create_alg(_find_turns(pattern))


def find_scramble(pattern: Pattern) -> PuzzleAlg:
    """Return moves from the solved puzzle to `pattern`."""
    turns = _find_turns(pattern)
    return _create_alg([(-top, -bottom) for top, bottom in reversed(turns)])


@cache
def _list_shapes() -> list[tuple[int, ...]]:
    """Return the pieces' widths in wedges, for the 3,678 shapes that allow a slash."""
    halves = [
        half for size in range(3, 7) for half in product((1, 2), repeat=size) if sum(half) == 6
    ]
    shapes = (sum(quarters, ()) for quarters in product(halves, repeat=4))
    return [shape for shape in shapes if shape.count(2) == len(_CORNERS)]


def sample_pattern(rng: Random) -> Pattern:
    """Return a uniformly random state among those that allow a slash."""
    pieces = {1: rng.sample(_EDGES, len(_EDGES)), 2: rng.sample(_CORNERS, len(_CORNERS))}
    wedges: list[int] = []
    for width in rng.choice(_list_shapes()):
        wedges += range(first := pieces[width].pop(), first + width)
    return Pattern(get_puzzle("sq1"), expand_wedges(wedges, rng.getrandbits(1) == 1))
