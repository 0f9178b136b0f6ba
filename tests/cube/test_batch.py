import numpy as np
import psutil
import pytest

from cubewright import (
    Cube,
    CubeBatch,
    CubewrightError,
    NoSolutionError,
    draw,
    solve_many,
    solve_to_numpy,
)
from tests.scrambles.fairness import is_uniform

MOVES = [
    "U",
    "U2",
    "U'",
    "R",
    "R2",
    "R'",
    "F",
    "F2",
    "F'",
    "D",
    "D2",
    "D'",
    "L",
    "L2",
    "L'",
    "B",
    "B2",
    "B'",
    "",
]


def test_apply_moves_turns_each_cube_like_cube_apply():
    moves = np.random.default_rng(0).integers(-1, 18, (70_000, 12))  # more than one task
    batch = CubeBatch(len(moves))
    batch.apply_moves(moves[:, :11])
    batch.apply_moves(moves[:, 11])
    batch.apply_moves(4)
    facelets = batch.to_numpy()
    assert (facelets.dtype, facelets.shape) == (np.uint8, (70_000, 54))
    for index in range(0, len(moves), 999):
        expected = Cube().apply(" ".join(MOVES[move] for move in moves[index]) + " R2")
        assert facelets[index].tolist() == ["URFDLB".index(face) for face in expected.facelets]
        assert batch[index] == Cube.from_facelets(facelets[index]) == expected


@pytest.mark.parametrize(
    "moves", [[0, 18], [0, -2], [0, 256], [0.0, 1.0], [0], [[[0]], [[0]]], "R"]
)
def test_apply_moves_rejects_invalid_indices_and_changes_nothing(moves):
    batch = CubeBatch(2)
    with pytest.raises(CubewrightError, match="move_indices must"):
        batch.apply_moves(moves)
    assert batch.is_solved.all()


def test_generate_random_is_uniform_and_legal():
    facelets = CubeBatch.generate_random(3000, seed=0).to_numpy()
    assert all(is_uniform(facelets[:, index].tolist(), 6) for index in (0, 1, 5, 8, 9, 52))
    assert (CubeBatch.from_numpy(facelets).to_numpy() == facelets).all()


@pytest.mark.parametrize(
    ("positions", "expected"),
    [([5, 10], "flipped"), ([8, 9, 20], "twisted"), ([10, 19], "swap"), ([0, 53], "")],
)
def test_from_numpy_names_the_impossible_row(positions, expected):
    facelets = CubeBatch(3).to_numpy()
    facelets[2, positions] = np.roll(facelets[2, positions], 1)
    with pytest.raises(CubewrightError, match=f"row 2: .*{expected}"):
        CubeBatch.from_numpy(facelets)


def test_solvers_and_draw_accept_arrays():
    batch = CubeBatch.generate_random(600, seed=1)
    facelets = batch.to_numpy()
    assert all(batch[i].apply(alg).is_solved for i, alg in enumerate(solve_many(facelets[:5])))
    assert draw(facelets[0]).svg == draw(batch[0]).svg
    solutions = solve_to_numpy(facelets)
    assert solutions.shape == (600, 20)
    with pytest.raises(NoSolutionError):
        solve_to_numpy(facelets[:1], max_moves=5)
    batch.apply_moves(solutions)
    assert batch.is_solved.all()
    assert solve_to_numpy(CubeBatch(0)).shape == (0, 0)


@pytest.mark.parametrize("count", [10**9 + 1, 2**63, 10**400])
def test_cube_batch_rejects_a_count_past_the_limit(count):
    with pytest.raises(CubewrightError, match="from 0 to 1,000,000,000"):
        CubeBatch.generate_random(count)


def test_cube_batch_rejects_a_count_that_exceeds_free_memory(monkeypatch):
    memory = psutil.virtual_memory()._replace(available=50_000_000)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    with pytest.raises(CubewrightError, match="1,000,000 cubes needs 100 MB of free memory"):
        CubeBatch(1_000_000)
