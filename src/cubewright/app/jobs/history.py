"""Slow work on the history. Each job opens its own connection."""

from pathlib import Path
from typing import Any

from cubewright.timer import History
lazy from cubewright.analysis.shortest import find_shortest_stages
lazy from cubewright.timer.import_report import ImportReport
lazy from cubewright.timer.statistics.stages import SessionAnalysis


def format_shortest_stages(scramble: str, moves: str) -> dict[str, str]:
    return {name: str(alg) for name, alg in find_shortest_stages(scramble, moves).items()}


def analyze_session(data_directory: Path, id: str) -> SessionAnalysis:
    with History(data_directory) as history:
        return history.analyze(id)


def import_upload(
    data_directory: Path, name: str, path: Path, options: dict[str, Any]
) -> ImportReport:
    with History(data_directory) as history:
        return history.import_file(name, path.read_bytes(), **options)
