"""Names that are English in the library and in the history, and translated only for display."""

from cubewright.i18n.messages import Message

# Events, puzzles, algorithm sets, groups of cases, corner swaps and statistics.
_NAMES = (
    Message("name_3x3_one_handed", "3x3 one-handed"),
    Message("name_3x3_blindfolded", "3x3 blindfolded"),
    Message("name_3x3_fewest_moves", "3x3 fewest moves"),
    Message("name_3x3_multi_blind", "3x3 multi-blind"),
    Message("name_4x4_blindfolded", "4x4 blindfolded"),
    Message("name_5x5_blindfolded", "5x5 blindfolded"),
    Message("name_pyraminx", "Pyraminx"),
    Message("name_skewb", "Skewb"),
    Message("name_megaminx", "Megaminx"),
    Message("name_clock", "Clock"),
    Message("name_square_1", "Square-1"),
    Message("name_face_turning_octahedron", "Face-turning octahedron"),
    Message("name_cross_of_a_chosen_length", "Cross of a chosen length"),
    Message("name_cross_solved", "Cross solved"),
    Message("name_last_pair", "Last pair"),
    Message("name_last_layer", "Last layer"),
    Message("name_two_look_oll", "Two-look OLL"),
    Message("name_two_look_pll", "Two-look PLL"),
    Message("name_edges_only", "Edges only"),
    Message("name_corners_only", "Corners only"),
    Message("name_apart", "Apart"),
    Message("name_basic_inserts", "Basic inserts"),
    Message("name_both_in_the_slot", "Both in the slot"),
    Message("name_corner_in_the_slot", "Corner in the slot"),
    Message("name_edge_in_the_slot", "Edge in the slot"),
    Message("name_cross_colour_up", "Cross colour up"),
    Message("name_touching", "Touching"),
    Message("name_corners", "Corners"),
    Message("name_edges", "Edges"),
    Message("name_adjacent_swap", "Adjacent swap"),
    Message("name_diagonal_swap", "Diagonal swap"),
    Message("name_adjacent_corner_swap", "Adjacent corner swap"),
    Message("name_diagonal_corner_swap", "Diagonal corner swap"),
    Message("name_corner_swap_none", "no swap"),
    Message("name_corner_swap_right", "right swap"),
    Message("name_corner_swap_front", "front swap"),
    Message("name_corner_swap_left", "left swap"),
    Message("name_corner_swap_back", "back swap"),
    Message("name_corner_swap_diagonal", "diagonal swap"),
    Message("name_g_perms", "G perms"),
    Message("name_cross", "Cross"),
    Message("name_dot", "Dot"),
    Message("name_line", "Line"),
    Message("name_square", "Square"),
    Message("name_fish", "Fish"),
    Message("name_knight_move", "Knight move"),
    Message("name_awkward", "Awkward"),
    Message("name_lightning_bolt", "Lightning bolt"),
    Message("name_corners_oriented", "Corners oriented"),
    Message("name_c_shape", "C shape"),
    Message("name_l_shape", "L shape"),
    Message("name_p_shape", "P shape"),
    Message("name_t_shape", "T shape"),
    Message("name_w_shape", "W shape"),
    Message("name_single", "single"),
)
_MESSAGES_BY_NAME = frozendict({message.template: message for message in _NAMES})


def translate_name(name: str) -> str:
    """A name without a message, such as "OLL", is the same in every language."""
    return str(_MESSAGES_BY_NAME.get(name, name))
