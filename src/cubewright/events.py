"""The events that can be timed, as data: a puzzle, a kind of scrambler and a round format."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

from cubewright.errors import CubewrightError
from cubewright.i18n import Message

Round = Literal["ao5", "mo3", "bo3", "bo5"]  # average of 5, mean of 3, best of 3, best of 5
Result = Literal["time", "moves", "multi"]  # a time, a move count, or multi-blind's score
type ScramblerKind = Literal[
    "random-state", "random-move",
    "cross", "f2l", "last-pair", "last-layer", "oll", "pll", "edges", "corners",  # for training
    "2look-oll", "2look-pll", "coll", "cmll", "zbll", "cll",
]  # fmt: skip

_ALGORITHM_SET_IDS: dict[str, str] = {  # by scrambler
    "last-pair": "f2l",
    **{id: id for id in ("oll", "pll", "2look-oll", "2look-pll", "coll", "cmll", "zbll", "cll")},
}


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    name: str
    puzzle: str  # a WCA puzzle id; that of a cube is its size, three times
    scrambler: ScramblerKind
    round: Round = "ao5"
    _: KW_ONLY
    length: int | None = None  # of a random-move scramble, or of a provisional one
    affix: Literal["orientation", "padding"] | None = None  # moves added around the scramble
    result: Result = "time"
    inspection: bool = True
    note: Message | None = None  # how to hold the puzzle for scrambling

    @property
    def size(self) -> int | None:
        """The layer count of a cube, or None for another puzzle."""
        return int(self.puzzle[: len(self.puzzle) // 3]) if self.puzzle.isdigit() else None

    @property
    def random_state(self) -> bool:
        return self.scrambler != "random-move"

    @property
    def training(self) -> bool:
        """Whether it practises one stage of the puzzle, and so stays out of its records."""
        return self.random_state and self.scrambler != "random-state"

    @property
    def cases(self) -> str | None:
        """The id of the algorithm set that it trains."""
        return _ALGORITHM_SET_IDS.get(self.scrambler)


def _create_blindfolded(event: Event, id: str, name: str, round: Round = "bo3") -> Event:
    return replace(event, id=id, name=name, round=round, inspection=False, affix="orientation")


_3X3 = Event("333", "3x3", "333", "random-state")
_4X4 = Event("444", "4x4", "444", "random-state", length=45)
_5X5 = Event("555", "5x5", "555", "random-move", length=60)
_FEWEST_MOVES = Event("333fm", "3x3 fewest moves", "333", "random-state", "mo3")
_CROSS_NOTE = Message("hold_cross_down", "Scramble with your cross colour on the bottom.")
_LAYER_NOTE = Message("hold_first_layer_down", "Scramble with your first layer on the bottom.")
_BLOCKS_NOTE = Message("hold_blocks", "Scramble with your blocks at the bottom left and right.")
_PYRAMINX_NOTE = Message("hold_pyraminx", "Yellow bottom, green front.")
_SKEWB_NOTE = Message("hold_skewb", "White top, green front left.")
_MEGAMINX_NOTE = Message("hold_megaminx", "White top, dark green front.")
_CLOCK_NOTE = Message("hold_clock", "12 at the top, either side in front.")
_SQUARE1_NOTE = Message(
    "hold_square1", "Yellow top, red front, the short side of the middle layer at front left."
)
_FTO_NOTE = Message("hold_fto", "White top, green front.")

EVENTS = frozendict(
    (event.id, event)
    for event in (
        _3X3,
        Event("222", "2x2", "222", "random-state"),
        _4X4,
        _5X5,
        Event("666", "6x6", "666", "random-move", "mo3", length=80),
        Event("777", "7x7", "777", "random-move", "mo3", length=100),
        replace(_3X3, id="333oh", name="3x3 one-handed"),
        _create_blindfolded(_3X3, "333bf", "3x3 blindfolded", "bo5"),
        replace(_FEWEST_MOVES, affix="padding", result="moves", inspection=False),
        replace(_create_blindfolded(_3X3, "333mbf", "3x3 multi-blind"), result="multi"),
        _create_blindfolded(_4X4, "444bf", "4x4 blindfolded"),
        _create_blindfolded(_5X5, "555bf", "5x5 blindfolded"),
        Event("pyram", "Pyraminx", "pyram", "random-state", note=_PYRAMINX_NOTE),
        Event("skewb", "Skewb", "skewb", "random-state", note=_SKEWB_NOTE),
        Event("minx", "Megaminx", "minx", "random-move", length=77, note=_MEGAMINX_NOTE),
        Event("clock", "Clock", "clock", "random-state", note=_CLOCK_NOTE),
        Event("sq1", "Square-1", "sq1", "random-state", note=_SQUARE1_NOTE),
        Event("fto", "Face-turning octahedron", "fto", "random-state", note=_FTO_NOTE),
        Event("333cross", "Cross of a chosen length", "333", "cross", note=_CROSS_NOTE),
        Event("333f2l", "Cross solved", "333", "f2l", note=_CROSS_NOTE),
        Event("333pair", "Last pair", "333", "last-pair", note=_CROSS_NOTE),
        Event("333ll", "Last layer", "333", "last-layer", note=_CROSS_NOTE),
        Event("333oll", "OLL", "333", "oll", note=_CROSS_NOTE),
        Event("333pll", "PLL", "333", "pll", note=_CROSS_NOTE),
        Event("333oll2", "Two-look OLL", "333", "2look-oll", note=_CROSS_NOTE),
        Event("333pll2", "Two-look PLL", "333", "2look-pll", note=_CROSS_NOTE),
        Event("333coll", "COLL", "333", "coll", note=_CROSS_NOTE),
        Event("333cmll", "CMLL", "333", "cmll", note=_BLOCKS_NOTE),
        Event("333zbll", "ZBLL", "333", "zbll", note=_CROSS_NOTE),
        Event("222cll", "2x2 CLL", "222", "cll", note=_LAYER_NOTE),
        Event("333edges", "Edges only", "333", "edges"),
        Event("333corners", "Corners only", "333", "corners"),
    )
)


def _normalize_name(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower().replace("×", "x")))


_ALIASES = {
    "333bf": "3bld bld",
    "444bf": "4bld",
    "555bf": "5bld",
    "333mbf": "mbld multiblind",
    "333fm": "fmc fewestmoves",
    "333oh": "onehanded",
    "333pair": "lsll",
    "333oll2": "2lookoll",
    "333pll2": "2lookpll",
    "222cll": "cll",
}
_EVENTS_BY_NAME = {
    **{_normalize_name(event.name): event for event in EVENTS.values()},
    **{id.removeprefix("333") or id: event for id, event in EVENTS.items()},
    **{f"{size}x{size}x{size}": EVENTS[f"{size}" * 3] for size in range(2, 8)},
    **{alias: EVENTS[id] for id, aliases in _ALIASES.items() for alias in aliases.split()},
    **EVENTS,
}


def find_event(event: Event | str) -> Event:
    """Look up an event by its id, such as "333oh", or by a common name: "OH", "4x4", "PLL"."""
    if isinstance(event, Event):
        return event
    name = str(event)
    if match := EVENTS.get(name) or _EVENTS_BY_NAME.get(_normalize_name(name)):
        return match
    raise CubewrightError(
        "unknown_event",
        "{name!r} is not an event: the events are {event_ids}",
        name=name[:40],
        event_ids=", ".join(EVENTS),
    )
