"""The complete state of an IDA* iteration, so that the kernel can return and be resumed."""

import numpy as np

from cubewright.cube.cubie_vector import (
    MOVE_COUNT,
)
from cubewright.solvers.cube3.optimal.bloom_filter import (
    BLOOM_FILTER_DEPTH,
)
from cubewright.solvers.cube3.pruning_table import (
    MAX_ENTRY,
)

LEVEL_COUNT = 11
LEVEL_WIDTH = 1024
_NODE_COUNT = LEVEL_COUNT * LEVEL_WIDTH

# A candidate is one integer: parent, move, possible first moves, and possible last moves.
FIRST_MOVES_SHIFT, MOVE_SHIFT, PARENT_SHIFT = MOVE_COUNT, 2 * MOVE_COUNT, 2 * MOVE_COUNT + 5

SEARCH_STATE_DTYPE = np.dtype(
    [
        # The nodes of a level start at index `level * LEVEL_WIDTH`. Each has six conjugates:
        # three of the cube to expand, then three of its inverse.
        ("conjugates", np.uint8, (6 * _NODE_COUNT, 32)),
        ("first_moves", np.uint32, _NODE_COUNT),
        ("last_moves", np.uint32, _NODE_COUNT),
        ("parents", np.uint16, _NODE_COUNT),
        ("roots", np.uint16, _NODE_COUNT),  # the index of the prefix
        ("moves", np.uint8, _NODE_COUNT),  # from the parent
        ("is_inverted", np.uint8, _NODE_COUNT),  # whether the cube was inverted after that move
        ("open_start", np.int64, LEVEL_COUNT),  # the range of nodes still to expand
        ("open_end", np.int64, LEVEL_COUNT),
        ("candidates", np.int64, LEVEL_WIDTH),
        ("pruning_indices", np.int64, LEVEL_WIDTH),
        ("word_indices", np.uint64, LEVEL_WIDTH),  # in a Bloom filter
        ("word_bits", np.uint64, LEVEL_WIDTH),
        ("candidate_cubes", np.uint8, (2 * LEVEL_WIDTH, 32)),  # each followed by its inverse
        # For each axis, the node's rows in `slice_moves`, `twist_moves`, `flip_moves` and
        # `move_conjugates`.
        ("move_table_rows", np.uint16, (3 * _NODE_COUNT, 4)),
        ("leaf_stack", np.uint8, (2 * BLOOM_FILTER_DEPTH + 2, 32)),  # see `run_short_search`
        ("leaf_path", np.uint8, BLOOM_FILTER_DEPTH + 1),
        ("leaf_length", np.int64),
        ("masks_by_entry", np.int64, MAX_ENTRY + 1),
        ("level", np.int64),
        ("root_level", np.int64),
        ("probe_count", np.int64),
        ("deep_node_counts", np.int64, LEVEL_WIDTH),  # each prefix's nodes on levels 0 to 2
    ],
    align=True,
)
