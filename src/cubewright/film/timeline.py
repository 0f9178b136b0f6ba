"""The content of a film, independent of its style: a cube, its moves, and each cubie's turns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from cubewright.cube import DEFAULT_COLOURS, Alg, Colours, Cube, Turn, as_alg, as_cube
from cubewright.cube.facelets import looks_like_facelets
from cubewright.errors import CubewrightError
from cubewright.film.comments import Phrase, read_phrases
from cubewright.runtime.paths import write_atomically
from cubewright.scrambles.random_moves import generate_quarter_turns
lazy from cubewright.solvers import solve
lazy from cubewright.solvers.methods import explain

RANDOM_QUARTER_TURNS = 20
MAX_QUARTER_TURNS = 10_000
MAX_TRACK_LINES = 20_000_000
TRACKS_HEADER = "cubewright-tracks 1"
CLOCKWISE, STILL, ANTICLOCKWISE = range(3)


class TrackStep(NamedTuple):
    """One cubie's part in one quarter turn."""

    axis: int
    layer: int  # its own if it turns; otherwise the first that does
    direction: int  # seen from the axis's positive end


@dataclass(frozen=True)
class Timeline:
    """A cube, and the moves that are played on it."""

    start: Cube
    alg: Alg
    phrases: tuple[Phrase, ...] = ()  # if any, they divide all of `alg` for the captions
    # The orientation in which a mask is read, if not that of `start`.
    mask_reference: Cube | None = field(default=None, compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        quarters = sum(abs(move.amount) for move in self.alg)
        if max(quarters, len(self.alg)) > MAX_QUARTER_TURNS:
            raise CubewrightError(
                "film_too_many_turns",
                "a film must have at most {maximum:,} quarter turns",
                maximum=MAX_QUARTER_TURNS,
            )
        if self.phrases and sum(phrase.moves for phrase in self.phrases) != len(self.alg):
            raise CubewrightError(
                "phrase_length_mismatch",
                "the phrases must add up to the {count} moves",
                count=len(self.alg),
            )
        self.alg.turns(self.start.size)  # raises for moves that do not fit the cube

    @classmethod
    def of(
        cls,
        alg: Alg | str | None = None,
        *,
        setup: Cube | Alg | str = "",
        size: int | None = None,
        seed: int | str | None = None,
        moves: int | None = None,
    ) -> Self:
        """`alg` played from `setup`, with its `//` comments as titles.

        With no `alg`, `moves` random quarter turns (20 by default) that end at `setup`.
        """
        cube = as_cube(setup, size)
        if alg is None:
            count = RANDOM_QUARTER_TURNS if moves is None else moves
            return cls(cube, _generate_random_turns(count, cube.size, seed)).reversed()
        if moves is not None:
            raise CubewrightError(
                "move_count_with_alg", "moves counts random turns: give no algorithm with it"
            )
        if isinstance(alg, str) and looks_like_facelets(alg, cube.size):
            raise CubewrightError(
                "facelets_as_film_alg",
                "these are stickers, not moves: give them as the cube to set up or solve",
            )
        timeline = cls(cube, as_alg(alg))
        if isinstance(alg, str):
            return cls(cube, timeline.alg, read_phrases(alg, timeline.alg))
        return timeline

    @classmethod
    def solving(
        cls,
        cube: Cube | Alg | str,
        method: str | None = None,
        colours: Colours | str = DEFAULT_COLOURS,
    ) -> Self:
        """A cube and its solution: the solver's, or that of a `method` such as "beginner"."""
        start = as_cube(cube, None, colours)
        if method is None:
            solution = solve(start)
            return cls(start, solution, mask_reference=start.apply(solution))
        lesson = explain(start, method, colours)
        phrases = tuple(Phrase(step.stage, len(step.moves)) for step in lesson.steps)
        return cls(start, lesson.solution, phrases, mask_reference=start.apply(lesson.solution))

    @property
    def end(self) -> Cube:
        return self.start.apply(self.alg)

    def reversed(self) -> Self:
        """The same film played backwards."""
        mask_reference = self.mask_reference or self.start
        return type(self)(
            self.end, self.alg.inverse(), self.phrases[::-1], mask_reference=mask_reference
        )

    def get_steps(self) -> list[Turn]:
        """Return the moves as quarter turns, so that a half turn is two steps."""
        return _split_into_quarter_turns(self.alg.turns(self.start.size))

    def tracks(self) -> Iterator[list[TrackStep]]:
        """Yield each cubie's steps, ordered by starting position: x varies fastest, then y."""
        size = self.start.size
        steps = [(int(step.axis), _get_steps_by_layer(step)) for step in self.get_steps()]
        for index in range(size**3):
            position = [index % size, index // size % size, index // size**2]
            track = []
            for axis, by_layer in steps:
                track_step = by_layer[position[axis]]
                track.append(track_step)
                a, b = (axis + 1) % 3, (axis + 2) % 3
                if track_step.direction == CLOCKWISE:
                    position[a], position[b] = position[b], size - 1 - position[a]
                elif track_step.direction == ANTICLOCKWISE:
                    position[a], position[b] = size - 1 - position[b], position[a]
            yield track

    def write_tracks(self, path: str | PathLike[str]) -> None:
        """Write the tracks as text, for other renderers."""
        line_count = self.start.size**3 * len(self.get_steps())
        if line_count > MAX_TRACK_LINES:
            raise CubewrightError(
                "tracks_too_long",
                "tracks must have at most {maximum:,} lines, got {count:,}",
                maximum=MAX_TRACK_LINES,
                count=line_count,
            )
        with (
            write_atomically(Path(path)) as temporary_path,
            temporary_path.open("w", encoding="ascii", newline="") as file,
        ):
            file.write(f"{TRACKS_HEADER}\n")
            for cubie, track in enumerate(self.tracks()):
                file.writelines(
                    f"{cubie} {axis} {layer} {direction}\n" for axis, layer, direction in track
                )
                file.write("-1\n")


def get_turning_layers(turn: Turn) -> range:
    """Return the block of layers that a move turns."""
    layers = [layer for layer, quarters in enumerate(turn.quarters) if quarters]
    return range(layers[0], layers[-1] + 1) if layers else range(0)


def _split_into_quarter_turns(turns: list[Turn]) -> list[Turn]:
    steps = []
    for turn in turns:
        if count := max(map(abs, turn.quarters)):
            steps += [Turn(turn.axis, (quarters // count for quarters in turn.quarters))] * count
    return steps


def _get_steps_by_layer(step: Turn) -> list[TrackStep]:
    first = get_turning_layers(step).start
    return [
        TrackStep(int(step.axis), layer if quarters else first, STILL - quarters)
        for layer, quarters in enumerate(step.quarters)
    ]


def _generate_random_turns(count: int, size: int, seed: int | str | None) -> Alg:
    """A scramble turns a layer once in a run on its axis, so splitting half turns wastes none."""
    if count not in range(MAX_QUARTER_TURNS + 1):
        raise CubewrightError(
            "invalid_random_turn_count",
            "moves must be between 0 and {maximum:,}, got {value!r}",
            maximum=MAX_QUARTER_TURNS,
            value=count,
        )
    rng = Random(None if seed is None else str(seed))
    moves = generate_quarter_turns(rng, count, min(size, 3))
    return Alg(_split_into_quarter_turns(moves.turns())[:count])
