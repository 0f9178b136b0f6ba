from random import Random

import numpy as np
import pytest

from cubewright import get_puzzle, solve, solve_many
from cubewright.puzzle.errors import ImpossiblePatternError


def create_random_pattern(puzzle, seed):
    return puzzle.solved.apply(" ".join(Random(seed).choices(puzzle.generators, k=41)))


def cycle_facelets(puzzle, *cycles):
    letters = np.array(list(puzzle.solved.facelets))
    for cycle in cycles:
        letters[list(cycle)] = np.roll(letters[list(cycle)], 1)
    return "".join(letters)


def get_error(puzzle, text):
    with pytest.raises(ImpossiblePatternError) as error:
        puzzle.read_pattern(text)
    return error.value.code, set(error.value.stickers)


@pytest.mark.parametrize(("puzzle_id", "rotation_count"), [("pyram", 12), ("skewb", 24)])
def test_solve_accepts_every_orientation(puzzle_id, rotation_count):
    puzzle = get_puzzle(puzzle_id)
    pattern = create_random_pattern(puzzle, 1)
    permutations = map(puzzle.geometry.get_symmetry_permutation, puzzle.geometry.rotations)
    texts = {"".join(np.array(list(pattern.facelets))[indices]) for indices in permutations}
    assert len(texts) == rotation_count
    for text, solution in zip(texts, solve_many(texts, puzzle=puzzle_id), strict=True):
        rotated = puzzle.read_pattern(text)
        assert rotated.facelets == text
        assert rotated.apply(solution).is_solved
        assert len(solution) == len(solve(pattern))


def test_read_pattern_accepts_colour_initials_in_any_spacing():
    puzzle = get_puzzle("pyram")
    pattern = puzzle.solved.apply("U L' b")
    initials = pattern.facelets.translate(str.maketrans("FLRD", "grby"))
    assert puzzle.read_pattern(" ".join(initials)) == puzzle.read_pattern("U L' b") == pattern


def test_read_pattern_takes_as_many_moves_as_stickers_for_moves():
    puzzle = get_puzzle("skewb")
    assert puzzle.read_pattern("R U " * 15) == puzzle.solved.apply("(R U)15")


def test_read_pattern_names_the_cause_and_the_stickers():
    pyraminx, skewb = get_puzzle("pyram"), get_puzzle("skewb")
    first, second, *_ = pyraminx.get_orbit("edges").facelets
    assert get_error(pyraminx, cycle_facelets(pyraminx, first)) == ("edge_flip", {*first})
    swapped = cycle_facelets(pyraminx, *zip(first, second, strict=True))
    assert get_error(pyraminx, swapped) == ("edge_parity", {*first, *second})
    first, second, *_ = pyraminx.get_orbit("corners").facelets
    swapped = cycle_facelets(pyraminx, *zip(first, second, strict=True))
    assert get_error(pyraminx, swapped) == ("unreachable_position", {*first, *second})
    corner = skewb.get_orbit("corners").facelets[0]
    assert get_error(skewb, cycle_facelets(skewb, corner))[0] == "corner_twist"
    assert get_error(skewb, cycle_facelets(skewb, corner[:2])) == ("nonexistent_piece", {*corner})
    centers = skewb.get_orbit("centers").facelets[:2, 0]
    assert get_error(skewb, cycle_facelets(skewb, centers)) == ("centre_parity", {*centers})
    assert get_error(skewb, "F" + skewb.solved.facelets[1:])[0] == "wrong_puzzle_colour_counts"
    assert get_error(skewb, skewb.solved.facelets[1:])[0] == "wrong_facelet_count"
    assert get_error(skewb, "?" + skewb.solved.facelets[1:]) == ("invalid_sticker_letter", {0})


@pytest.mark.parametrize("puzzle_id", ["pyram", "skewb"])
def test_read_pattern_refuses_or_solves_any_exchange_of_stickers(puzzle_id):
    puzzle, rng, codes = get_puzzle(puzzle_id), Random(0), set()
    for seed in range(300):
        letters = list(create_random_pattern(puzzle, seed).facelets)
        first, second = rng.sample(range(len(letters)), 2)
        letters[first], letters[second] = letters[second], letters[first]
        try:
            pattern = puzzle.read_pattern("".join(letters))
        except ImpossiblePatternError as error:
            codes.add(error.code)
        else:
            assert pattern.apply(solve(pattern)).is_solved
    assert {"nonexistent_piece"} < codes


def test_read_pattern_rejects_fto_centres_exchanged_between_their_two_orbits():
    fto = get_puzzle("fto")
    centers = fto.get_orbit("centers").facelets.ravel()
    up, front, right = (centers[fto.colors[centers] == color][0] for color in range(3))
    assert get_error(fto, cycle_facelets(fto, [up, right])) == ("unreachable_position", {up, right})
    assert not fto.read_pattern(cycle_facelets(fto, [up, front])).is_solved
