"""A printable sheet of scrambles with their nets, as one self-contained HTML file."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import batched
from os import PathLike
from string import ascii_uppercase
from typing import NamedTuple

from cubewright.cube import DEFAULT_COLOURS, Alg, Colours
from cubewright.errors import CubewrightError
from cubewright.i18n import Message
from cubewright.i18n.names import translate_name
from cubewright.pictures.documents import render_document, save_document, validate_html_path
from cubewright.pictures.sheet_pages import EventScrambles
from cubewright.scrambles import EVENTS, Event, find_event, scramble_many
from cubewright.scrambles.parser import MAX_CUBES

MAX_SCRAMBLES = 500
MAX_GROUPS = len(ascii_uppercase)
MAX_ROUNDS = 20
MAX_TITLE = 200
MAX_MOVES = 200  # a longer scramble would not fit its row
DEFAULT_CUBES = 5  # in a multi-blind attempt


@dataclass(frozen=True)
class Sheet:
    """Scrambles for groups of people, each event and group on its own page."""

    events: tuple[EventScrambles, ...]
    title: str
    colours: Colours

    @property
    def groups(self) -> tuple[tuple[Alg | str, ...], ...]:
        """The scrambles of each group, ordered by event and then by round."""
        return tuple(group for scrambles in self.events for group in scrambles.groups)

    def to_html(self, header: str = "") -> str:
        """Render the document. `header` is HTML to insert before the scrambles."""
        pages = "\n".join(
            page for event in self.events for page in event.iter_pages(self.title, self.colours)
        )
        name = Message("sheet_scrambles", "Scrambles")
        if len(self.events) == 1:
            event_name = translate_name(self.events[0].event.name)
            name = Message("sheet_event_scrambles", "{event} scrambles", event=event_name)
        return render_document(self.title or str(name), f"{header}\n{pages}", "sheet.css")

    def save(self, path: str | PathLike[str]) -> None:
        save_document(path, self.to_html())


def scramble_sheet(
    event: Event | str | Iterable[Event | str] = "333",
    path: str | PathLike[str] | None = None,
    *,
    count: int | None = None,
    extras: int | None = None,
    cubes: int | None = None,
    groups: int = 1,
    rounds: int = 1,
    title: str = "",
    colours: Colours | str = DEFAULT_COLOURS,
    seed: int | str | None = None,
    moves: int | None = None,
    quarter_turns: int | None = None,
    cases: str | Iterable[str] = (),
    cross: int | None = None,
) -> Sheet:
    """New scrambles to print, which are also saved if `path` (.html) is given.

    `event` is one event, several (also as comma-separated text), or "all" for every WCA event.
    Each group of each round gets its own `count` attempts, by default the event's, and `extras`.
    A multi-blind attempt has `cubes` scrambles.
    """
    events, colours = find_events(event), Colours.read(colours)
    if cubes is not None and not (
        1 <= cubes <= MAX_CUBES and any(e.result == "multi" for e in events)
    ):
        raise CubewrightError(
            "invalid_sheet_cubes",
            "cubes must be between 1 and {maximum}, on a sheet with multi-blind, got {value}",
            maximum=MAX_CUBES,
            value=cubes,
        )
    if not 1 <= rounds <= MAX_ROUNDS:
        raise CubewrightError(
            "invalid_sheet_rounds",
            "rounds must be between 1 and {maximum}, got {value}",
            maximum=MAX_ROUNDS,
            value=rounds,
        )
    layouts = [_get_layout(event, rounds, groups, count, extras, cubes) for event in events]
    if len(title) > MAX_TITLE:
        raise CubewrightError(
            "sheet_title_too_long",
            "title must have at most {maximum} characters, got {count:,}",
            maximum=MAX_TITLE,
            count=len(title),
        )
    if max(moves or 0, quarter_turns or 0) > MAX_MOVES:
        raise CubewrightError(
            "sheet_scramble_too_long",
            "a scramble on a sheet must have at most {maximum} moves",
            maximum=MAX_MOVES,
        )
    path = None if path is None else validate_html_path(path)

    # Every event's options are validated before the first scramble is generated.
    streams = [
        scramble_many(
            event,
            rounds * groups * layout.group_size,
            seed=seed,
            moves=moves,
            quarter_turns=quarter_turns,
            cases=cases,
            cross=cross,
        )
        for event, layout in zip(events, layouts, strict=True)
    ]
    event_scrambles = (
        EventScrambles(
            event,
            tuple(batched(stream, layout.group_size, strict=True)),
            *layout,
            round_count=rounds,
            random_state=event.random_state and not (moves or quarter_turns),
        )
        for event, layout, stream in zip(events, layouts, streams, strict=True)
    )
    sheet = Sheet(tuple(event_scrambles), title, colours)
    if path:
        sheet.save(path)
    return sheet


class _Layout(NamedTuple):
    attempt_count: int
    extras: int
    cubes: int | None

    @property
    def group_size(self) -> int:
        if self.cubes:
            return self.attempt_count * (self.cubes + self.extras)
        return self.attempt_count + self.extras


def find_events(selection: Event | str | Iterable[Event | str]) -> list[Event]:
    if isinstance(selection, str):
        selection = [name for name in selection.split(",") if name.strip()]
    events: list[Event] = []
    for name in [selection] if isinstance(selection, Event) else [*selection] or [""]:
        if isinstance(name, str) and name.strip().lower() == "all":
            events += [event for event in EVENTS.values() if not event.training]
        else:
            events.append(find_event(name))
    return [*{event.id: event for event in events}.values()]


def _get_layout(
    event: Event, rounds: int, groups: int, count: int | None, extras: int | None, cubes: int | None
) -> _Layout:
    if event.result == "multi" and count is None:
        cubes = cubes or DEFAULT_CUBES
    count = int(event.round[-1]) if count is None else count
    if extras is None:
        extras = 0 if event.result == "moves" else 2
    if count < 1 or extras < 0 or not 1 <= groups <= MAX_GROUPS:
        raise CubewrightError(
            "invalid_sheet_counts",
            "a sheet must have 1 to {maximum} groups, each with 1 or more scrambles and 0"
            " or more extras, got groups={groups}, count={count} and extras={extras}",
            maximum=MAX_GROUPS,
            groups=groups,
            count=count,
            extras=extras,
        )
    layout = _Layout(count, extras, cubes if event.result == "multi" else None)
    if (scramble_count := rounds * groups * layout.group_size) > MAX_SCRAMBLES:
        raise CubewrightError(
            "sheet_too_many_scrambles",
            "a sheet must have at most {maximum} scrambles of one event, got {count:,}",
            maximum=MAX_SCRAMBLES,
            count=scramble_count,
        )
    return layout
