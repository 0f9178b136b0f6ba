"""Parse a state that is typed as one letter for each sticker, and distinguish it from moves."""

import re
from collections.abc import Container

import numpy as np

from cubewright.notation import normalize_text
from cubewright.puzzle.definition import Puzzle
from cubewright.puzzle.errors import ImpossiblePatternError
from cubewright.puzzle.geometry import Indices

_MAX_CHARACTERS = 100_000
_SEPARATORS = re.compile(r"[\s,;|/]+")


def is_facelet_text(puzzle: Puzzle, text: str, move_families: Container[str]) -> bool:
    """Return whether `text` is meant as facelets, even mistyped ones."""
    text = re.sub(r"//.*", "", normalize_text(text[:_MAX_CHARACTERS])[0])
    words = re.findall(r"[A-Za-z]+", text)
    letters = "".join(words)
    if len(re.findall(r"[0-9'(\[+]", text)) > 1 or len(letters) < len(puzzle.colors) // 2:
        return False
    # Typed letter by letter, facelets differ from moves by using every face's letter.
    move_count = sum(word in move_families for word in words)
    has_every_letter = set(letters.upper()) >= set(puzzle.face_letters)
    is_misspelt = len(letters) == len(puzzle.colors) and move_count < len(words)
    return has_every_letter or is_misspelt or 2 * move_count <= len(words)


def parse_facelet_text(puzzle: Puzzle, text: str) -> Indices:
    """Return the colours of face letters or colour initials, in any case and spacing."""
    letters = _SEPARATORS.sub("", normalize_text(text)[0])
    if puzzle.face_letters.isupper():
        letters = letters.upper()
    if len(letters) != len(puzzle.colors):
        raise ImpossiblePatternError(
            "wrong_facelet_count",
            "the {puzzle} has {expected} stickers, and this text has {actual}",
            puzzle=puzzle.name,
            expected=len(puzzle.colors),
            actual=len(letters),
        )
    alphabet = max(
        puzzle.face_letters, puzzle.color_letters, key=lambda a: sum(map(letters.count, a))
    )
    colors = np.array([alphabet.find(letter) for letter in letters])
    if unknown := tuple(np.flatnonzero(colors < 0).tolist()):
        raise ImpossiblePatternError(
            "invalid_sticker_letter",
            "{letter!r} at sticker {number} is not one of the letters {alphabet}",
            letter=letters[unknown[0]],
            number=unknown[0] + 1,
            alphabet=" ".join(alphabet),
            stickers=unknown,
        )
    return colors
