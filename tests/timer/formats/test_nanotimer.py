from cubewright.timer import Solve
from cubewright.timer.models import MoveRecord
from tests.support.timer_files import START_MS, read_sessions


def test_nanotimer_reads_steps_moves_and_escaped_comment():
    text = (
        "cubetype,solvetype,time,date,steps,plustwo,blind,scramble,smartcubeMoves,comment\n"
        '3x3x3,"A",9.000,Nov 14 2023 - 22:13:20,"a=2.000|b=7.000",n,y,"R","R@0 U@90",x, \\qy\\q\n'
    )
    solve = Solve(9000, 0, False, "R", 'x, "y"', START_MS, (2000,), replay=MoveRecord("R@0 U@90"))
    assert read_sessions(text) == [("A", "333bf", [solve])]
