"""cubewright import"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from cubewright.cli.tables import print_table, replace_control_characters
from cubewright.i18n import Message, PluralMessage
lazy from cubewright.timer import FormatError, History
lazy from cubewright.timer.formats import MAX_BYTES
lazy from cubewright.timer.import_report import ImportReport
lazy from cubewright.timer.models import get_event_name

_OPTION_EXAMPLES = {
    "dates": "--dates day-first, month-first or year-first",
    "encoding": "--encoding cp1252",
}


@click.command("import")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--dry-run", "preview", is_flag=True, help="Show what would change; change nothing.")
@click.option(
    "--session",
    "sessions",
    metavar="NAME",
    multiple=True,
    help="Import only this session. Repeatable.  [default: all but those deleted here]",
)
@click.option(
    "--conflicts",
    type=click.Choice(["keep", "replace"]),
    default="keep",
    show_default=True,
    help="What to do with a value that changed both here and in the file.",
)
@click.option(
    "--event", metavar="EVENT", help="For a file that names none.  [default: by its scrambles]"
)
@click.option(
    "--zone",
    metavar="ZONE",
    help="Of dates that state none, such as Europe/Paris.  [default: this computer's]",
)
@click.option(
    "--dates",
    type=click.Choice(["day-first", "month-first", "year-first"]),
    help="How to read a date such as 01/02/24.",
)
@click.option("--encoding", metavar="NAME", help="For a file that is not Unicode, such as cp1252.")
def command(file: Path, preview: bool, sessions: tuple[str, ...], **options: Any) -> None:
    """Add another timer's solves to the history.

    FILE is an export of csTimer, Twisty Timer, Cubic Timer, CubeDesk, CubeTime, NanoTimer, Block
    Keeper, Cubeast, acubemy or Cubewright, a spreadsheet saved as CSV, or a list of times; - reads
    standard input. New solves are added, and changed penalties and comments are applied. An invalid
    file changes nothing.
    """
    with click.open_file(str(file), "rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    name = "standard input" if str(file) == "-" else file
    with History() as history:
        try:
            report = history.import_file(
                name, data, preview=preview, sessions=sessions or None, **options
            )
        except FormatError as error:
            if not error.needs:
                raise
            raise FormatError(
                "import_option_needed",
                "{reason} (for example, {option})",
                reason=error.message,
                option=_OPTION_EXAMPLES[error.needs],
            ) from None
    _print_summary(report, preview)
    for note in [*_iter_notes(report, options["conflicts"]), *report.warnings]:
        click.echo(replace_control_characters(str(note)), err=True)


def _print_summary(report: ImportReport, preview: bool) -> None:
    rows = [
        [
            session.name,
            get_event_name(session.event),
            f"{session.added:,}",
            f"{session.known:,}",
            f"{session.updated:,}",
        ]
        for session in report.sessions
        if session.selected
    ]
    if rows:
        print_table(["Session", "Event"], ["New", "Already here", "Updated"], rows)
    if preview:
        added = PluralMessage(
            "import_would_add",
            "Would add {count:,} solve ({format}).",
            "Would add {count:,} solves ({format}).",
            report.added,
            format=report.format,
        )
        updated = PluralMessage(
            "import_would_update",
            "Would update {count:,} solve.",
            "Would update {count:,} solves.",
            report.updated,
        )
    else:
        added = PluralMessage(
            "import_added",
            "Added {count:,} solve ({format}).",
            "Added {count:,} solves ({format}).",
            report.added,
            format=report.format,
        )
        updated = PluralMessage(
            "import_updated",
            "Updated {count:,} solve.",
            "Updated {count:,} solves.",
            report.updated,
        )
    click.echo(f"{added} {updated}" if report.updated else str(added))
    if count := report.added_algorithms:
        click.echo(
            PluralMessage(
                "import_new_algorithms",
                "{count:,} algorithm in the file is new here.",
                "{count:,} algorithms in the file are new here.",
                count,
            )
        )


def _iter_notes(report: ImportReport, conflict_policy: str) -> Iterator[Message]:
    for session in report.sessions:
        if session.deleted and not session.selected:
            yield Message(
                "import_skipped_session",
                "Skipped “{session}”, which you deleted. To restore it, name it with --session.",
                session=session.name,
            )
    for conflict in report.conflicts:
        yield Message(
            "import_conflict",
            "Conflict in “{session}”, solve {solve}: {local!r} here, {imported!r} in the file.",
            session=conflict.session,
            solve=conflict.solve,
            local=conflict.local[:80],
            imported=conflict.imported[:80],
        )
    if report.conflict_count and conflict_policy == "keep":
        yield PluralMessage(
            "import_conflicts_kept",
            "{count:,} conflict keeps the value here. To use the file's, add --conflicts replace.",
            "{count:,} conflicts keep the values here. To use the file's, add --conflicts replace.",
            report.conflict_count,
        )
    if report.ignored_fields:
        yield Message(
            "import_ignored_fields",
            "Not imported: {fields}.",
            fields=", ".join(report.ignored_fields),
        )
