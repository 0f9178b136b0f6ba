from random import Random

import numpy as np

from cubewright import Alg, get_puzzle
from cubewright.search.coordinates import Coordinate
from cubewright.search.move_set import MoveSet
from cubewright.search.phase import SearchPhase
from cubewright.search.pruning_tables import PruningTable
from tests.support.phases import get_lower_bound

CUBE = get_puzzle("333")
MOVES = MoveSet(CUBE.get_powers("URFDLB"))
CORNERS, EDGES = (orbit.facelets for orbit in CUBE.orbits[:2])
IS_UP_OR_DOWN = np.isin(CUBE.colors, (0, 3))
TWIST = np.isin(np.arange(54), CORNERS) & IS_UP_OR_DOWN
SLICE = np.isin(np.arange(54), EDGES[~IS_UP_OR_DOWN[EDGES].any(axis=1)])


def test_hashed_table_is_exact_near_the_goal_and_never_overestimates():
    exact = SearchPhase("test", MOVES, [PruningTable(Coordinate(TWIST), Coordinate(SLICE))])
    table = PruningTable(Coordinate(TWIST, True), Coordinate(SLICE, True), bucket_count=1 << 16)
    symmetries = [Alg(rotation).permutation() for rotation in ("y", "x2")]
    hashed = SearchPhase("test", MOVES, [table], symmetries=symmetries)
    rng = Random(0)
    algs = [Alg(" ".join(rng.choices(MOVES.names, k=index % 14))) for index in range(1000)]
    distances, bounds = np.array(
        [[get_lower_bound(phase, alg.permutation()) for alg in algs] for phase in (exact, hashed)]
    )
    assert (bounds <= distances).all()
    assert (bounds == distances)[distances <= 4].mean() > 0.98
    assert 4 < bounds.max() < distances.max()


def test_pair_coordinate_does_not_tell_its_pairs_apart():
    pairs = [tuple(edge) for edge in EDGES[:2].tolist()]
    coordinate = Coordinate(np.isin(np.arange(54), pairs), pairs=pairs)
    assert len(coordinate.enumerate_states(MOVES).keys) == 12 * 11 // 2
