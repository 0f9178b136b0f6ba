"""One event's scrambles as the HTML pages of a sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import batched, product
from string import ascii_uppercase

from cubewright.cube import Alg, Colours
from cubewright.cube.colours import COLOUR_MESSAGES
from cubewright.events import Event
from cubewright.i18n import Message
from cubewright.i18n.names import translate_name
from cubewright.i18n.paragraphs import join_sentences
from cubewright.pictures.diagrams import draw

MAX_SOLUTION_MOVES = 80  # in fewest moves, by WCA regulation E2d

# Where the notation has lines of its own: up to each U, and up to the y2.
_MOVES_PER_LINE = {"minx": 11, "clock": 10}
_RANDOM_STATE_NOTE = Message(
    "sheet_random_state", "Random-state scrambles, not for official competitions."
)
_RANDOM_MOVE_NOTE = Message(
    "sheet_random_move", "Random-move scrambles, not for official competitions."
)


@dataclass(frozen=True)
class EventScrambles:
    event: Event
    groups: tuple[tuple[Alg | str, ...], ...]  # each one's scrambles, with its extras last
    count: int  # a group's attempts, without the extras
    extras: int  # for each group or, with `cubes`, for each attempt
    cubes: int | None  # in each attempt of multi-blind
    round_count: int  # `groups` has the same number for each round, in order
    random_state: bool

    def iter_pages(self, title: str, colours: Colours) -> Iterator[str]:
        letters = ascii_uppercase[: len(self.groups) // self.round_count]
        labels = product(range(1, self.round_count + 1), letters)
        for (round_number, letter), scrambles in zip(labels, self.groups, strict=True):
            headings = [title, translate_name(self.event.name)]
            if self.round_count > 1:
                headings.append(str(Message("sheet_round", "Round {number}", number=round_number)))
            if len(letters) > 1:
                headings.append(str(Message("sheet_group", "Group {letter}", letter=letter)))
            if self.cubes:
                attempts = batched(scrambles, self.cubes + self.extras, strict=True)
                for number, attempt in enumerate(attempts, 1):
                    rows = self._render_attempts(attempt, self.cubes, colours)
                    yield self._render_page([*headings, _format_attempt(number)], rows, colours)
            elif self.event.result == "moves":
                for index, scramble in enumerate(scrambles):
                    label = f"E{index - self.count + 1}" if index >= self.count else str(index + 1)
                    rows = self._render_row(label, scramble, colours)
                    page = [*headings, _format_attempt(label)]
                    yield self._render_page(page, rows, colours, _render_solution_form())
            else:
                rows = self._render_attempts(scrambles, self.count, colours)
                yield self._render_page(headings, rows, colours)

    def _render_page(
        self, headings: list[str], rows: str, colours: Colours, footer: str = ""
    ) -> str:
        heading = " · ".join(filter(None, headings))
        kind = _RANDOM_STATE_NOTE if self.random_state else _RANDOM_MOVE_NOTE
        orientation = Message(
            "sheet_orientation",
            "Start with {top} on top and {front} in front.",
            top=COLOUR_MESSAGES[colours.names[0]],
            front=COLOUR_MESSAGES[colours.names[2]],
        )
        instruction = self.event.note or (orientation if self.event.size else "")
        note = join_sentences((instruction, kind))
        # A browser repeats the table's head on every page that it prints.
        return (
            f'<section style="{self._get_css_variables()}"><table><thead><tr><th colspan="3">'
            f"<h1>{escape(heading)}</h1><p>{escape(note)}</p></th></tr></thead>{rows}</table>"
            f"{footer}</section>"
        )

    def _render_attempts(self, scrambles: Sequence[Alg | str], count: int, colours: Colours) -> str:
        bodies = (
            "".join(self._render_row(f"{prefix}{n}", s, colours) for n, s in enumerate(part, 1))
            for prefix, part in (("", scrambles[:count]), ("E", scrambles[count:]))
        )
        return "".join(f"<tbody>{body}</tbody>" for body in bodies if body)

    def _render_row(self, label: str, scramble: Alg | str, colours: Colours) -> str:
        moves = " ".join(f"<span>{escape(move)}</span>" for move in _split_moves(scramble))
        if self.event.size:
            picture = draw(scramble, size=self.event.size, colours=colours)
        else:
            picture = draw(scramble, puzzle=self.event.puzzle)
        return (
            f'\n<tr><th scope="row">{label}</th>'
            f'<td><div class="moves">{moves}</div></td><td class="net">{picture}</td></tr>'
        )

    def _get_css_variables(self) -> str:
        """Choose the largest font and pictures with which a round fits A4 or Letter."""
        scrambles = [_split_moves(scramble) for group in self.groups for scramble in group]
        widest = max(len(move) for moves in scrambles for move in moves)
        longest = max(map(len, scrambles))
        is_large = (self.event.size or 0) > 5
        net = 42 if is_large or self.event.result == "moves" else 30
        font_points = 14 if longest <= 30 and widest <= 3 else 9 if is_large or longest > 70 else 11
        columns = _MOVES_PER_LINE.get(self.event.id, 12 if widest <= 5 else 5)
        if columns * widest >= 50:  # a line of that many characters would crowd the picture
            font_points = 9
        return f"--net:{net}mm;--font-size:{font_points}pt;--move:{widest}ch;--columns:{columns}"


def _split_moves(scramble: Alg | str) -> list[str]:
    """Split into the cells of a row. A Square-1 slash shares the cell of the turn before it."""
    return [move.replace("/", " /").strip() for move in str(scramble).replace(" /", "/").split()]


def _format_attempt(number: int | str) -> str:
    return str(Message("sheet_attempt", "Attempt {number}", number=number))


def _render_solution_form() -> str:
    labels = (
        Message("sheet_name", "Name"),
        Message("sheet_grader", "Graded by"),
        Message("sheet_result", "Result"),
    )
    rules = Message(
        "sheet_fewest_moves_rules",
        "You have 60 minutes. Write one move in each box, at most {maximum} with rotations."
        " Face and wide turns count 1 and rotations 0; slice turns are not allowed.",
        maximum=MAX_SOLUTION_MOVES,
    )
    fields = "".join(f"<span>{label}</span>" for label in labels)
    cells = "".join(f"<i>{number}</i>" for number in range(1, MAX_SOLUTION_MOVES + 1))
    return f'<div class="fields">{fields}</div><p>{rules}</p><div class="solution">{cells}</div>'
