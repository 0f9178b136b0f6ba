"""cubewright stats"""

import json
from dataclasses import asdict

import click

from cubewright.cli.tables import print_table
from cubewright.i18n import Message
lazy from cubewright.timer import History
lazy from cubewright.timer.models import get_event_name
lazy from cubewright.timer.statistics.summary import format_main_results


@click.command("stats")
@click.option("--session", metavar="NAME", help="One session in full, by its name or id.")
@click.option(
    "--json", "as_json", is_flag=True, help="A list of sessions, with integer milliseconds."
)
@click.option(
    "--milliseconds/--hundredths", default=None, help="[default: as in the timer's settings]"
)
def command(session: str | None, as_json: bool, milliseconds: bool | None) -> None:
    """Print the best results of each timer session, and the totals."""
    with History(milliseconds=milliseconds) as history:
        if as_json:
            session_id = session and history.summary(session).session.id
            stats = [
                asdict(entry)
                for entry in history.stats()
                if not session_id or entry.id == session_id
            ]
            click.echo(json.dumps(stats, indent=2))
        elif not any(entry.count for entry in history.sessions()):
            click.echo(
                Message(
                    "no_solves",
                    "No solves yet. Time some with `cubewright`, or `cubewright import FILE`.",
                )
            )
        else:
            if session:
                _print_session(history, session)
            else:
                _print_sessions(history)
            _print_totals(history, session)


def _print_sessions(history: History) -> None:
    rows = [
        [
            results.session.name,
            get_event_name(results.session.event),
            f"{results.session.count:,}",
            f"{results.dnf_count:,}",
            *(result.text for result in format_main_results(results).values()),
        ]
        for results in history.list_results()
    ]
    print_table(
        ["Session", "Event"], ["Solves", "DNF", "Best", "ao5", "ao12", "ao100", "Mean"], rows
    )


def _print_session(history: History, session: str) -> None:
    summary = history.summary(session)
    rows = [[row.label, row.current.text, row.best.text] for row in summary.rows]
    print_table(
        [summary.session.name], ["Current", "Best"], [*rows, ["mean", summary.mean.text, ""]]
    )
    if cases := history.cases(session):
        click.echo()
        rows = [
            [entry.case, f"{entry.count:,}", f"{entry.dnf:,}", entry.best.text, entry.mean.text]
            for entry in cases
        ]
        print_table(["Case"], ["Solves", "DNF", "Best", "Mean"], rows)


def _print_totals(history: History, session: str | None) -> None:
    totals = history.totals(session)
    periods = {
        "Today": totals.today,
        "This week": totals.week,
        "This month": totals.month,
        "All": totals.all,
    }
    click.echo()
    print_table(
        [""],
        ["Solves", "Time"],
        [[name, f"{total.solves:,}", total.text] for name, total in periods.items()],
    )
    if busiest := totals.busiest:
        click.echo(
            Message(
                "active_days",
                "Active days: {count:,}. Most solves in a day: {solves:,}, on {date}.",
                count=totals.active_days,
                solves=busiest.solves,
                date=busiest.date,
            )
        )
