"""Read a search phase's tables."""

import numpy as np

from cubewright.search import ida_star


def get_lower_bound(phase, state):
    """Return a lower bound on the distance to the goal, or None if it cannot be reached."""
    bound = int(phase.encode(np.asarray(state)[None])[0, ida_star.LOWER_BOUND])
    return None if bound == ida_star.NO_BOUND else bound


def count_distances(phase):
    """Return the depth distribution of the first pruning table."""
    table, packed = phase.arrays["tables"][0], phase.arrays["distances"]
    offsets = [*phase.arrays["coordinates"][:, 0], len(phase.arrays["move_tables"])]
    size = np.diff(offsets)[table[ida_star.ROW]] * table[ida_star.COLUMN_COUNT]
    entries = np.stack([packed & 15, packed >> 4], axis=1).ravel()[table[ida_star.ENTRY_OFFSET] :]
    return dict(zip(*np.unique(entries[:size], return_counts=True), strict=True))
