"""Colour schemes: which colour each face has on a solved cube."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Self
from unicodedata import normalize

from cubewright.cube.colour_names import normalize_colour_name
from cubewright.cube.geometry import FACES, check_face
from cubewright.errors import CubewrightError
from cubewright.puzzle.colors import COLORS

# Shades such as "dark-green" would make the nearest name of a scheme's colour less plain.
_NAMES = ("white", "red", "green", "yellow", "orange", "blue", "purple", "pink", "black", "grey")
NAMED_COLOURS = {name: COLORS[name].hex for name in _NAMES}
COLOUR_MESSAGES = {name: COLORS[name].label for name in _NAMES}
_SCHEMES = {
    "western": "white red green yellow orange blue",
    "japanese": "white red green blue orange yellow",
    "yellow-top": "yellow orange green white red blue",
}
_HEX = re.compile(r"#?([0-9a-f]{8}|[0-9a-f]{6}|[0-9a-f]{3,4})")


@dataclass(frozen=True)
class Colours:
    """Six different `#rrggbb` or `#rrggbbaa` colours, for the faces U R F D L B."""

    hex: tuple[str, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "hex", tuple(map(_parse_colour, self.hex)))
        if len(self.hex) != 6:
            raise CubewrightError(
                "invalid_colour_count",
                "a colour scheme is {schemes}, or six colours for the faces U R F D L B,"
                " not {count}",
                schemes=", ".join(_SCHEMES),
                count=len(self.hex),
            )
        if len(set(self.hex)) != 6:
            raise CubewrightError("duplicate_colour", "two faces have the same colour")

    @classmethod
    def read(cls, scheme: str | Colours) -> Colours:
        """Read a scheme's name, six colours for U R F D L B, or overrides such as `U=black`."""
        if isinstance(scheme, Colours):
            return scheme
        text = " ".join(normalize("NFKC", scheme).lower().split())
        tokens = re.findall(r"[^\s,;、]+", re.sub(" ?= ?", "=", _SCHEMES.get(text, text)))
        if tokens and all("=" in token for token in tokens):
            changes = (token.partition("=") for token in tokens)
            return DEFAULT_COLOURS.replace(**{face.upper(): colour for face, _, colour in changes})
        return cls(tuple(tokens))

    def replace(self, **faces: str) -> Self:
        """Return the scheme with some faces changed: `colours.replace(U="black")`."""
        for face in faces:
            check_face(face)
        return type(self)(tuple(faces.get(face, self[face]) for face in FACES))

    def __getitem__(self, face: str) -> str:
        return self.hex[FACES.index(face)]

    def __str__(self) -> str:
        return ",".join(self.hex)

    @cached_property
    def rgb(self) -> tuple[tuple[int, int, int], ...]:
        """Each colour as it looks on black plastic, which shows through a translucent one."""
        channels = (bytes.fromhex(f"{colour[1:]}ff"[:8]) for colour in self.hex)
        return tuple(
            (red * alpha // 255, green * alpha // 255, blue * alpha // 255)
            for red, green, blue, alpha in channels
        )

    @cached_property
    def rgba(self) -> tuple[int, ...]:
        """Each colour as 0xRRGGBBAA, but never 0, which marks a cubie's hidden side."""
        return tuple(int(f"{colour[1:]}ff"[:8], 16) or 1 for colour in self.hex)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The nearest named colours, all different."""
        distances = [
            {name: _compute_distance(colour, NAMED_COLOURS[name]) for name in NAMED_COLOURS}
            for colour in self.hex
        ]
        nearest = tuple(min(row, key=row.__getitem__) for row in distances)
        if len(set(nearest)) == 6:
            return nearest
        return min(
            permutations(NAMED_COLOURS, 6),
            key=lambda names: sum(map(dict.__getitem__, distances, names, strict=False)),
        )

    @property
    def white_face(self) -> str:
        """The white face or, in a scheme without white, U."""
        return FACES[self.names.index("white")] if "white" in self.names else "U"

    @cached_property
    def letters(self) -> str:
        """The names' initials (K for black), or the face letters where two would be equal."""
        initials = "".join("K" if name == "black" else name[0].upper() for name in self.names)
        return initials if len(set(initials)) == 6 else FACES


def _parse_colour(colour: str) -> str:
    colour = normalize_colour_name(colour)
    if colour in NAMED_COLOURS:
        return NAMED_COLOURS[colour]
    if match := _HEX.fullmatch(colour):
        digits = match[1] if len(match[1]) >= 6 else "".join(2 * digit for digit in match[1])
        return f"#{digits[:6]}{digits[6:].replace('ff', '')}"
    raise CubewrightError(
        "invalid_colour",
        "{value!r} is not a colour: use #rrggbb or one of {names} (whole schemes are {schemes})",
        value=colour[:40],
        names=", ".join(NAMED_COLOURS),
        schemes=", ".join(_SCHEMES),
    )


def _convert_to_rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:7])
    return red, green, blue


def _compute_distance(first: str, second: str) -> int:
    return sum(
        (a - b) ** 2 for a, b in zip(_convert_to_rgb(first), _convert_to_rgb(second), strict=True)
    )


DEFAULT_COLOURS = Colours.read("western")
