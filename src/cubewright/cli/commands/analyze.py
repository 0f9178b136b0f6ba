"""cubewright analyze"""

import json
from dataclasses import asdict

import click

from cubewright.cli.links import build_page_url
from cubewright.cli.tables import print_table
from cubewright.i18n import Message, PluralMessage, join_list
lazy from cubewright.analysis.labels import METHOD_LABELS
lazy from cubewright.analysis.summary import MethodSummary, Practice, Trend
lazy from cubewright.timer import History
lazy from cubewright.timer.formatting import format_time
lazy from cubewright.timer.statistics.stages import SessionAnalysis

_CASE_COUNT = 10


@click.command("analyze")
@click.option(
    "--session",
    metavar="NAME",
    help="By its name or id.  [default: every session with move records or phases]",
)
@click.option(
    "--json", "as_json", is_flag=True, help="A list of sessions, with integer milliseconds."
)
def command(session: str | None, as_json: bool) -> None:
    """Print where your solves lose time: stages, cases, and what to practise."""
    with History() as history:
        ids = [session] if session else [each.id for each in history.sessions()]
        analyses = [history.analyze(id) for id in ids if session or history.has_stage_times(id)]
    if as_json:
        click.echo(json.dumps([asdict(analysis) for analysis in analyses], indent=2))
        return
    for analysis in analyses:
        _print_session(analysis)
    if not any(analysis.methods or analysis.phases for analysis in analyses):
        click.echo(
            Message(
                "no_stage_times",
                "No solve has stages yet. Use a smart cube, the virtual cube or phases in the"
                " timer, or import from csTimer, Cubeast or acubemy.",
            )
        )


def _print_session(analysis: SessionAnalysis) -> None:
    for summary in analysis.methods:
        _print_method(analysis.name, summary)
    if analysis.phases:
        title = f"{analysis.name} ({analysis.phase_solve_count:,})"
        rows = [[phase.label, *_format_trend(phase)] for phase in analysis.phases]
        print_table([title], ["Mean", "Trend"], rows)
        click.echo()
    if analysis.unrecognized_count:
        message = PluralMessage(
            "unrecognized_records",
            "{count:,} move record is unfinished or neither CFOP nor Roux, and is left out.",
            "{count:,} move records are unfinished or neither CFOP nor Roux, and are left out.",
            count=analysis.unrecognized_count,
        )
        click.echo(f"{message}\n")


def _print_method(session_name: str, summary: MethodSummary) -> None:
    print_table(
        [f"{session_name}: {METHOD_LABELS[summary.method]} ({summary.solve_count:,})"],
        ["Mean", "Trend", "Recognition", "Execution", "Turns", "TPS", "Skips", "Two-look"],
        [
            [
                stage.label,
                *_format_trend(stage),
                format_time(stage.recognition_ms, 2),
                format_time(stage.execution_ms, 2),
                f"{stage.turn_count:.1f}",
                f"{stage.tps:.1f}" if stage.tps else "",
                *(f"{rate:.1%}" if rate else "" for rate in (stage.skip_rate, stage.two_look_rate)),
            ]
            for stage in summary.stages
        ],
    )
    click.echo()
    if not summary.cases:
        return
    rows = [
        [
            loss.case,
            f"{loss.count:,}",
            *(format_time(ms, 2) for ms in (loss.mean_ms, loss.median_ms)),
            format_time(loss.lost_ms, 3),
        ]
        for loss in summary.cases[:_CASE_COUNT]
    ]
    print_table(["Case"], ["Count", "Mean", "Your median", "Loss per solve"], rows)
    click.echo()
    click.echo(Message("practice_heading", "Practise next (the links need `cubewright` running):"))
    for number, practice in enumerate(summary.practice, 1):
        url = build_page_url("/", train=practice.algorithm_set, cases=",".join(practice.cases))
        click.echo(f"{number}. {_describe_practice(practice)}\n   {url}")
    click.echo()


def _format_trend(trend: Trend) -> list[str]:
    change = ""
    if trend.change_ms is not None:
        change = ("-" if trend.change_ms < 0 else "+") + format_time(abs(trend.change_ms), 2)
    return [format_time(trend.mean_ms, 2), change]


def _describe_practice(practice: Practice) -> Message:
    params = {"cases": join_list(practice.cases), "seconds": format_time(practice.lost_ms, 2)}
    match practice.cause:
        case "looks":
            return Message(
                "practice_looks",
                "Solve {cases} in one look, to save {seconds} s per solve.",
                **params,
            )
        case "recognition":
            return Message(
                "practice_recognition",
                "Recognise {cases} sooner, to save {seconds} s per solve.",
                **params,
            )
    return Message(
        "practice_execution", "Execute {cases} faster, to save {seconds} s per solve.", **params
    )
