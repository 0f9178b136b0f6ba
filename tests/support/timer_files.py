"""Other timers' files, and what the importer reads from them."""

import json

from cubewright.timer.importer import parse_file
from cubewright.timer.results import format_result

START_MS = 1_700_000_000_000
CSTIMER_HEADER = "No.;Time;Comment;Scramble;Date;P.1\n"
TWISTY_BACKUP = (
    "Puzzle,Category,Time(millis),Date(millis),Scramble,Penalty,Comment\n"
    '"333";"Normal";"12000";"1700000060000";"D2 L\' B";"1";"slow, sadly"\n'
    '"333";"Normal";"12340";"1700000000000";"R U F2";"0";""\n'
)


def read_sessions(data, name="file.txt", dates=None, encoding=None):
    data = data.encode() if isinstance(data, str) else data
    file = parse_file(data, name, zone="UTC", dates=dates, encoding=encoding)
    return [(session.name, session.event, session.solves) for session in file.sessions]


def read_results(data, name="file.txt"):
    return [
        (event, [format_result(solve, detail=True) for solve in solves])
        for _, event, solves in read_sessions(data, name)
    ]


def build_cstimer_json(solves, name="Main", **options):
    properties = {"sessionData": {"1": {"name": name, "opt": options}}}
    return json.dumps({"session1": solves, "properties": properties})
