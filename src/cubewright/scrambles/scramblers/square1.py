"""Random states of the Square-1."""

from random import Random

lazy from cubewright.puzzles import get_puzzle
lazy from cubewright.puzzles.square1 import SLASH, LayerTurns, find_blocked_layers
lazy from cubewright.runtime.table_cache import get_table_path
lazy from cubewright.solvers.phases.square1 import find_scramble, get_phases, sample_pattern
lazy from cubewright.solvers.phases.square1_distance import HASHES_NAME, is_within_five_slashes

_RANDOM_SLASH_COUNTS = 20, 21  # the middle layer is flipped after an odd number


def generate_square1_scramble(rng: Random) -> str:
    """A scramble must need 11 moves. Six slashes have five turns between them."""
    while is_within_five_slashes(pattern := sample_pattern(rng)):
        pass
    return str(find_scramble(pattern))


def generate_square1_random_moves(rng: Random) -> str:
    puzzle, words, slash_count = get_puzzle("sq1"), list[str](), rng.choice(_RANDOM_SLASH_COUNTS)
    pattern = puzzle.solved
    while len(words) < slash_count:
        turn = LayerTurns("UD", rng.randint(-5, 6), bottom=rng.randint(-5, 6))
        turned = pattern.apply(puzzle.get_move(turn))
        if (turn.amount or turn.bottom) and not any(find_blocked_layers(turned.origins)):
            pattern = turned.apply(puzzle.get_move(SLASH))
            words.append(f"{puzzle.grammar.format_move(turn)} /")
    return " ".join(words)


def are_square1_tables_built() -> bool:
    names = [HASHES_NAME, *(phase.table_name for phase in get_phases())]
    return all(get_table_path(name).exists() for name in names)
