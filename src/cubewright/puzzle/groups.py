"""Permutation groups as stabiliser chains (Schreier-Sims): order, membership and reachability."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from cubewright.puzzle.geometry import Indices
from cubewright.puzzle.orbits import find_facelet_orbits
from cubewright.runtime.cancellation import raise_if_cancelled

# A random element exposes an incomplete chain with a probability of at least a half.
_CONFIRMATION_COUNT = 48
_BACKTRACK_LIMIT = 20_000


@dataclass
class _Level:
    """The subgroup that fixes every facelet before its base facelet."""

    transversal: dict[int, Indices]  # by image of the base facelet: the inverse of such an element
    generators: list[Indices] = field(default_factory=list)

    def add_generator(self, generator: Indices) -> None:
        self.generators.append(generator)
        pending = [(point, generator) for point in self.transversal]
        for point, element in pending:  # grows while it is iterated
            if (image := element.item(point)) not in self.transversal:
                inverse = self.transversal[image] = np.empty_like(element)
                inverse[element] = self.transversal[point]
                pending += [(image, other) for other in self.generators]

    @cached_property
    def orbits(self) -> Indices:
        return find_facelet_orbits(self.generators)


class PermutationGroup:
    """The group that facelet permutations generate, by a seeded random Schreier-Sims algorithm.

    `can_reach` is fastest for targets like `labels`: the chain then starts with the facelets
    whose label is rarest.
    """

    def __init__(self, generators: ArrayLike, labels: ArrayLike | None = None) -> None:
        permutations = np.asarray(generators, np.intp)
        self._identity = np.arange(permutations.shape[1])
        self._base = self._identity
        if labels is not None:
            keys = _combine_labels(np.asarray(labels), find_facelet_orbits(permutations))
            _, classes, counts = np.unique(keys, return_inverse=True, return_counts=True)
            self._base = counts[classes].argsort(kind="stable")
        self._ranks = self._base.argsort()
        self._levels: dict[int, _Level] = {}
        renumbered = [self._ranks[permutation[self._base]] for permutation in permutations]
        for generator in renumbered:
            self._add_element(generator)
        elements, confirmation_count = _iter_random_elements(renumbered), 0
        while confirmation_count < _CONFIRMATION_COUNT:
            raise_if_cancelled()
            confirmation_count = 0 if self._add_element(next(elements)) else confirmation_count + 1

    @property
    def order(self) -> int:
        return math.prod(len(level.transversal) for level in self._levels.values())

    def __contains__(self, permutation: ArrayLike) -> bool:
        return self._sift_element(self._ranks[np.asarray(permutation)[self._base]]) is None

    def can_reach(self, source: ArrayLike, target: ArrayLike) -> bool:
        """Return whether `source[element] == target` for an element. Labels may repeat.

        Repeated labels need backtracking. False is always a proof; a problem that is undecided
        after `_BACKTRACK_LIMIT` dead ends counts as reachable.
        """
        expected = np.asarray(target, np.intp)[self._base]
        levels = sorted(self._levels.items())
        pending = [(0, np.asarray(source, np.intp)[self._base])]
        visited: set[tuple[int, int]] = set()
        while pending and len(visited) < _BACKTRACK_LIMIT + len(levels):
            depth, labels = pending.pop()
            if (labels == expected).all():
                return True
            if depth == len(levels) or (key := (depth, hash(labels.tobytes()))) in visited:
                continue
            visited.add(key)
            point, level = levels[depth]
            actual_keys, expected_keys = (
                np.sort(_combine_labels(values, level.orbits)) for values in (labels, expected)
            )
            if (actual_keys == expected_keys).all():
                for image, inverse in level.transversal.items():
                    if labels[image] == expected[point]:
                        successor = np.empty_like(labels)
                        successor[inverse] = labels
                        pending.append((depth + 1, successor))
        return bool(pending)

    def _sift_element(self, element: Indices) -> tuple[int, Indices] | None:
        """Return the first facelet that the chain cannot restore and the residue, if any."""
        while element[point := int((element != self._identity).argmax())] != point:
            level = self._levels.get(point)
            if level is None or (inverse := level.transversal.get(element.item(point))) is None:
                return point, element
            element = inverse[element]
        return None

    def _add_element(self, element: Indices) -> bool:
        """Return whether `element` extended the chain."""
        if (failure := self._sift_element(element)) is None:
            return False
        point, residue = failure
        if point not in self._levels:
            deeper = min((base for base in self._levels if base > point), default=None)
            inherited = [] if deeper is None else list(self._levels[deeper].generators)
            self._levels[point] = _Level({point: self._identity}, inherited)
        for base, level in self._levels.items():
            if base <= point:
                level.add_generator(residue)
        return True


def _combine_labels(labels: Indices, orbits: Indices) -> Indices:
    return labels * len(orbits) + orbits


def _iter_random_elements(generators: list[Indices]) -> Iterator[Indices]:
    """Product replacement with an accumulator."""
    rng, pool = random.Random(0), generators * (2 + 10 // len(generators))
    element, step = pool[0], -10 * len(pool)
    while True:
        first, second = rng.sample(range(len(pool)), 2)
        pool[first] = pool[first][pool[second]]
        element = element[pool[first]]
        if (step := step + 1) > 0:
            yield element
