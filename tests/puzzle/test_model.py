import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cubewright import Alg, Cube, CubewrightError, NotationError, get_puzzle
from cubewright.puzzle.errors import ImpossiblePatternError
from cubewright.puzzle.mask import Mask

CUBE = get_puzzle("333")


def draw_alg(data, puzzle):
    names = [*puzzle.get_powers(puzzle.generators)]
    return puzzle.parse_alg(" ".join(data.draw(st.lists(st.sampled_from(names), max_size=20))))


@pytest.mark.parametrize(
    ("puzzle_id", "expected"),
    [
        ("333", [(8, 3), (12, 2), (6, 1)]),
        ("444", [(8, 3), (24, 1), (24, 1)]),
        ("pyram", [(4, 3), (4, 3), (6, 2)]),
        ("skewb", [(8, 3), (6, 1)]),
    ],
)
def test_orbits_have_the_known_piece_and_orientation_counts(puzzle_id, expected):
    orbits = get_puzzle(puzzle_id).orbits
    assert [(len(orbit.facelets), orbit.orientation_count) for orbit in orbits] == expected


@pytest.mark.parametrize("puzzle_id", ["222", "555", "pyram", "skewb"])
@given(data=st.data())
def test_apply_agrees_with_inverse_simplify_and_colors(puzzle_id, data):
    puzzle = get_puzzle(puzzle_id)
    alg = draw_alg(data, puzzle)
    pattern = puzzle.solved.apply(alg)
    assert pattern.apply(alg.inverse()) == puzzle.solved
    assert puzzle.solved.apply(str(alg.simplify())) == pattern
    assert puzzle.identify_pieces(pattern.colors) == pattern


@pytest.mark.parametrize("text", ["R", "U'", "F2", "3Lw'", "2D", "M", "e2", "z'"])
def test_cube_geometry_turns_like_alg(text):
    puzzle = get_puzzle("555")
    permutation = puzzle.geometry.get_turn_permutation(puzzle.get_layer_turn(Alg(text)[0]))
    assert (permutation == Alg(text).permutation(5)).all()


def test_cube_converts_to_a_pattern_and_back():
    puzzle, text = get_puzzle("444"), "Rw U 2F' x D2"
    assert puzzle.convert_to_pattern(Cube(4).apply(text)) == puzzle.solved.apply(text)
    assert puzzle.convert_to_cube(puzzle.solved.apply(text)) == Cube(4).apply(text)


def test_transformation_has_the_known_order_and_orbit_state():
    transformation = CUBE.get_transformation("R U")
    assert transformation.order() == 105
    assert transformation**-104 == transformation
    state = CUBE.solved.apply("(R' D' R D)2").get_orbit_state("corners")
    assert state.pieces.tolist() == list(range(8))
    assert np.count_nonzero(state.orientations) == 4
    assert state.orientations.sum() % 3 == 0


def test_pattern_is_solved_in_any_orientation_and_pickles():
    skewb = get_puzzle("skewb")
    assert skewb.solved.apply("x y").is_solved
    assert not skewb.solved.apply("R").is_solved
    assert pickle.loads(pickle.dumps(skewb.solved.apply("R"))).apply("R'") == skewb.solved


def test_identify_pieces_names_a_mirrored_corner():
    colors = CUBE.colors.copy()
    colors[[8, 9]] = colors[[9, 8]]
    with pytest.raises(ImpossiblePatternError, match="colours RUF") as raised:
        CUBE.identify_pieces(colors)
    assert raised.value.stickers == (8, 9, 20)


def test_mask_from_generators_defines_edge_orientation():
    generators = [*CUBE.get_powers(["U", "D", "R", "L", "F2", "B2"]).values()]
    mask = Mask.from_generators(generators)
    assert mask.is_solved(CUBE.solved.apply("R U F2 L"))
    assert not mask.is_solved(CUBE.solved.apply("R F"))


def test_mask_union_requires_both():
    corners, edges = (CUBE.full_mask.select(orbit.facelets) for orbit in CUBE.orbits[:2])
    pattern = CUBE.solved.apply("(R2 U2)3")
    assert corners.is_solved(pattern)
    assert not (corners | edges).is_solved(pattern)


def test_invalid_input_is_named():
    with pytest.raises(NotationError, match="hello is not a move"):
        get_puzzle("pyram").solved.apply("U hello")
    with pytest.raises(CubewrightError, match="got 'cube'"):
        get_puzzle("cube")
    with pytest.raises(CubewrightError, match="moves 54 facelets, but a Pyraminx has 36"):
        get_puzzle("pyram").solved.apply(CUBE.get_transformation("R"))
