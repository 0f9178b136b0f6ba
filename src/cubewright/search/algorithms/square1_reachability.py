"""Whether chosen generators solve a Square-1, whose shape can block the slash."""

from collections.abc import Iterable

from cubewright.puzzle.definition import Pattern
from cubewright.puzzle.groups import PermutationGroup
from cubewright.puzzles.square1 import IS_SECOND_HALF, WEDGE_COUNT, find_blocked_layers


def can_solve_square1(pattern: Pattern, generators: Iterable[str]) -> bool:
    """Find one legal path to each shape. The loops at the start's shape then form a group."""
    moves = {name: pattern.puzzle.get_transformation(name).permutation for name in generators}
    start, identity = pattern.origins, pattern.puzzle.solved.origins
    paths = [identity]
    inverse_paths = {IS_SECOND_HALF[start[:WEDGE_COUNT]].tobytes(): identity}  # by shape
    loops = {}
    for path in paths:  # grows while it is iterated
        for name, move in moves.items():
            if name == "/" and any(find_blocked_layers(start[path])):
                continue
            successor = path[move]
            shape = IS_SECOND_HALF[start[successor[:WEDGE_COUNT]]].tobytes()
            if shape in inverse_paths:
                loop = successor[inverse_paths[shape]]
                loops[loop.tobytes()] = loop
            else:
                inverse_paths[shape] = successor.argsort()
                paths.append(successor)
    if (inverse_path := inverse_paths.get(IS_SECOND_HALF.tobytes())) is None:
        return False
    required_loop = start.argsort()[inverse_path]
    group = PermutationGroup(basis := [identity])
    for loop in loops.values():
        if required_loop in group:
            return True
        if loop not in group:
            group = PermutationGroup(basis := [*basis, loop])
    return required_loop in group
