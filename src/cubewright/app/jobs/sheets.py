"""Rendering the sheet of scrambles, under a form that asks for another."""

from html import escape
from typing import Annotated
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from cubewright.app.schemas import ColourScheme
from cubewright.events import EVENTS
from cubewright.i18n import Message
from cubewright.i18n.names import translate_name
from cubewright.pictures import Sheet, scramble_sheet
from cubewright.pictures.sheets import (
    MAX_GROUPS,
    MAX_MOVES,
    MAX_ROUNDS,
    MAX_SCRAMBLES,
    MAX_TITLE,
    find_events,
)
from cubewright.scrambles.options import MAX_CROSS
from cubewright.scrambles.parser import MAX_CUBES


class SheetRequest(BaseModel):
    event: list[Annotated[str, Field(max_length=400)]] = Field(
        ["333"], max_length=100, description="An id, ids between commas, or `all`. Repeatable."
    )
    count: int | None = Field(None, ge=1, le=MAX_SCRAMBLES, description="By default, one round.")
    extras: int | None = Field(None, ge=0, le=MAX_SCRAMBLES)
    cubes: int | None = Field(None, ge=1, le=MAX_CUBES, description="In a multi-blind attempt.")
    groups: int = Field(1, ge=1, le=MAX_GROUPS)
    rounds: int = Field(1, ge=1, le=MAX_ROUNDS)
    title: str = Field("", max_length=MAX_TITLE)
    colours: ColourScheme = "western"
    seed: str | None = Field(None, max_length=200)
    moves: int | None = Field(None, ge=1, le=MAX_MOVES, description="Random moves: how many.")
    quarter_turns: int | None = Field(None, ge=1, le=MAX_MOVES, description="Or quarter turns.")
    cases: str = Field("", max_length=10_000, description="Cases or groups, comma-separated.")
    cross: int | None = Field(None, ge=1, le=MAX_CROSS, description="Its length, in 333cross.")


def render_sheet(query: SheetRequest) -> str:
    events = find_events(",".join(query.event))
    if not any(event.result == "multi" for event in events):
        query = query.model_copy(update={"cubes": None})  # sent even if multi-blind is unchecked
    sheet = scramble_sheet(events, **query.model_dump(exclude={"event"}))
    return sheet.to_html(header=_render_form(query, sheet))


def _render_form(query: SheetRequest, sheet: Sheet) -> str:
    first = sheet.events[0]
    fields = {
        "rounds": (Message("sheet_rounds", "Rounds"), query.rounds, 1, MAX_ROUNDS),
        "groups": (Message("sheet_groups", "Groups"), query.groups, 1, MAX_GROUPS),
    }
    if len(sheet.events) == 1:  # these defaults differ between events
        count_label = (
            Message("sheet_attempts", "Attempts")
            if first.cubes
            else Message("sheet_scrambles", "Scrambles")
        )
        fields = {
            "count": (count_label, first.count, 1, MAX_SCRAMBLES),
            "extras": (Message("sheet_extras", "Extras"), first.extras, 0, MAX_SCRAMBLES),
        } | fields
    if cubes := next((event.cubes for event in sheet.events if event.cubes), None):
        fields["cubes"] = (Message("sheet_cubes", "Multi-blind cubes"), cubes, 1, MAX_CUBES)
    hidden_fields = query.model_dump(exclude={"event", "title", "seed", *fields})
    hidden_inputs = "".join(
        f'<input type="hidden" name="{name}" value="{escape(str(value))}">'
        for name, value in hidden_fields.items()
        if value is not None
    )
    number_inputs = "".join(
        f'<label>{label}<input type="number" name="{name}" value="{value}" min="{minimum}"'
        f' max="{maximum}" required></label>'
        for name, (label, value, minimum, maximum) in fields.items()
    )
    title_label = Message("sheet_title", "Title")
    submit_label = Message("sheet_submit", "New scrambles")
    if len(sheet.events) == 1:
        event_inputs = f'<input type="hidden" name="event" value="{first.event.id}">'
        link_label = Message("sheet_several_events", "Several events")
        link_events = "333,222" if first.event.id == "333" else f"333,{first.event.id}"
    else:
        event_inputs = _render_event_checkboxes(sheet)
        link_label, link_events = Message("sheet_all_events", "All events"), "all"
    link_query = query.model_dump(include={"title", "rounds", "groups", "colours"})
    link = escape(urlencode({"event": link_events} | link_query))
    hint = Message("sheet_print", "Print this page, or save it as PDF, with Ctrl+P (⌘P on a Mac).")
    return (
        f'<form>{event_inputs}{hidden_inputs}<label>{title_label}<input name="title"'
        f' value="{escape(sheet.title)}" maxlength="{MAX_TITLE}"></label>{number_inputs}'
        f'<button>{submit_label}</button><p>{hint} <a href="?{link}">{link_label}</a></p></form>'
    )


def _render_event_checkboxes(sheet: Sheet) -> str:
    selected = {scrambles.event.id for scrambles in sheet.events}
    checkboxes = "".join(
        f'<label><input type="checkbox" name="event" value="{event.id}"'
        f"{' checked' * (event.id in selected)}>{escape(translate_name(event.name))}</label>"
        for event in EVENTS.values()
        if not event.training or event.id in selected
    )
    return f"<fieldset><legend>{Message('sheet_events', 'Events')}</legend>{checkboxes}</fieldset>"
