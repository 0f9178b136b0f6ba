"""The scrambler of each puzzle and kind."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from cubewright.cube import Alg
from cubewright.scrambles.options import ScrambleOptions
from cubewright.scrambles.scramblers.clock import generate_clock_scramble
from cubewright.scrambles.scramblers.cube3 import generate_cube3_scrambles
from cubewright.scrambles.scramblers.cube4 import generate_cube4_scramble
from cubewright.scrambles.scramblers.fto import generate_fto_scramble
from cubewright.scrambles.scramblers.megaminx import generate_megaminx_scramble
from cubewright.scrambles.scramblers.random_move import generate_random_move_scramble
from cubewright.scrambles.scramblers.small_puzzles import (
    generate_cube2_scramble,
    generate_pyraminx_scramble,
    generate_skewb_scramble,
)
from cubewright.scrambles.scramblers.square1 import generate_square1_scramble
from cubewright.scrambles.scramblers.training import (
    SUBSETS,
    generate_cross_scramble,
    generate_subset_scramble,
)


class Scrambler(NamedTuple):
    # Returns one scramble for each random generator, from that generator alone.
    generate: Callable[[ScrambleOptions, Sequence[Random]], Sequence[Alg | str]]
    releases_gil: bool = False  # for most of its time; otherwise threads would slow it down


def _create_scrambler(
    generate_one: Callable[[ScrambleOptions, Random], Alg | str], releases_gil: bool = False
) -> Scrambler:
    return Scrambler(lambda options, rngs: [generate_one(options, r) for r in rngs], releases_gil)


# By puzzle id and `ScramblerKind`.
_SCRAMBLERS: dict[tuple[str, str], Scrambler] = {
    ("333", "random-state"): Scrambler(generate_cube3_scrambles, releases_gil=True),
    ("222", "random-state"): _create_scrambler(lambda _, rng: generate_cube2_scramble(rng)),
    ("444", "random-state"): _create_scrambler(generate_cube4_scramble, releases_gil=True),
    ("pyram", "random-state"): _create_scrambler(lambda _, rng: generate_pyraminx_scramble(rng)),
    ("skewb", "random-state"): _create_scrambler(lambda _, rng: generate_skewb_scramble(rng)),
    ("clock", "random-state"): _create_scrambler(lambda _, rng: generate_clock_scramble(rng)),
    ("sq1", "random-state"): _create_scrambler(lambda _, rng: generate_square1_scramble(rng)),
    ("fto", "random-state"): _create_scrambler(
        lambda _, rng: generate_fto_scramble(rng), releases_gil=True
    ),
    ("minx", "random-move"): _create_scrambler(lambda _, rng: generate_megaminx_scramble(rng)),
    **{
        (f"{size}" * 3, "random-move"): _create_scrambler(
            partial(generate_random_move_scramble, size)
        )
        for size in range(2, 8)
    },
    ("333", "cross"): _create_scrambler(generate_cross_scramble, releases_gil=True),
    **{
        (str(subset.size) * 3, kind): _create_scrambler(
            partial(generate_subset_scramble, subset), releases_gil=True
        )
        for kind, subset in SUBSETS.items()
    },
}


def get_scrambler(options: ScrambleOptions) -> Scrambler:
    return _SCRAMBLERS[options.event.puzzle, options.scrambler_kind]
