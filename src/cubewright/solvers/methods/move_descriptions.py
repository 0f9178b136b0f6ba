"""Messages that describe moves and positions to someone who does not read notation yet.

Each sentence is one template. Its parameters are terms: layers, directions and positions.
"""

from functools import cache

from cubewright.cube import FACES, Move
from cubewright.cube.moves import normalize_amount
from cubewright.cube.validation import FACE_NAMES
from cubewright.i18n import Message

# For each axis, a quarter turn as seen from the front: clockwise from the positive end, and back.
_DIRECTIONS = (
    (Message("turn_up", "up"), Message("turn_down", "down")),
    (Message("turn_left", "to the left"), Message("turn_right", "to the right")),
    (Message("turn_clockwise", "clockwise"), Message("turn_anticlockwise", "anticlockwise")),
)
_BACK_DIRECTIONS = (
    Message("turn_top_right", "so that its top goes to the right"),
    Message("turn_top_left", "so that its top goes to the left"),
)
_HALF_ROTATIONS = (
    Message(
        "rotate_x2", "Turn the whole cube half way round, so that the right side stays at the right"
    ),
    Message("rotate_y2", "Turn the whole cube half way round, so that the top stays on top"),
    Message("rotate_z2", "Turn the whole cube half way round, so that the front still faces you"),
)
_FAMILY_LAYERS = {
    "U": Message("layer_top", "the top layer"),
    "D": Message("layer_bottom", "the bottom layer"),
    "R": Message("layer_right", "the right side"),
    "L": Message("layer_left", "the left side"),
    "F": Message("layer_front", "the front side"),
    "B": Message("layer_back", "the back side"),
    "M": Message("slice_x", "the middle layer between left and right"),
    "E": Message("slice_y", "the middle layer between top and bottom"),
    "S": Message("slice_z", "the middle layer between front and back"),
    "m": Message("inner_layers_x", "the layers between left and right"),
    "e": Message("inner_layers_y", "the layers between top and bottom"),
    "s": Message("inner_layers_z", "the layers between front and back"),
    **dict.fromkeys("xyz", Message("whole_cube", "the whole cube")),
}
_SIDES = FACE_NAMES | {
    "FR": Message("side_front_right", "front right"),
    "FL": Message("side_front_left", "front left"),
    "BR": Message("side_back_right", "back right"),
    "BL": Message("side_back_left", "back left"),
}


def describe_turn(move: Move) -> Message:
    """Return an instruction as seen from the front: R is "Turn the right side up"."""
    layers = describe_layers(move)
    if move.amount % 4 == 0:
        return Message("turn_nothing", "Leave {layers} as it is", layers=layers)
    if move.is_rotation and move.amount % 4 == 2:
        return _HALF_ROTATIONS[move.axis]
    direction = describe_direction(move)
    return Message("turn_layers", "Turn {layers} {direction}", layers=layers, direction=direction)


def describe_direction(move: Move) -> Message:
    quarters = normalize_amount(move.axis_amount)
    if quarters == 2:
        return Message("turn_half", "half way round")
    return (_BACK_DIRECTIONS if move.family == "B" else _DIRECTIONS[move.axis])[quarters < 0]


def describe_layers(move: Move) -> Message:
    first, last = move.layers
    if move.family not in FACES or last == 1:
        return _FAMILY_LAYERS[move.family]
    side = _SIDES[move.family]
    if first == 1:
        return Message("outer_layers", "the {count} {side} layers", count=last, side=side)
    if first == last:
        return Message("inner_layer", "layer {layer} from the {side}", layer=first, side=side)
    return Message(
        "layer_range", "layers {first} to {last} from the {side}", first=first, last=last, side=side
    )


@cache
def describe_position(faces: str) -> Message:
    """Describe the position of a piece by its faces: "the top layer, at the front right"."""
    layers = (_FAMILY_LAYERS[face] for face in "UD" if face in faces)
    layer = next(layers, Message("layer_middle", "the middle layer"))
    return Message(
        "piece_position", "{layer}, at the {side}", layer=layer, side=describe_side(faces)
    )


def describe_side(faces: str) -> Message:
    return _SIDES["".join(face for face in "FBRL" if face in faces)]
