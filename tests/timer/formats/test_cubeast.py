import pytest

from cubewright.timer import FormatError, Solve
from tests.support.timer_files import (
    START_MS,
    read_sessions,
)


def test_cubeast_rows_may_omit_only_case_columns():
    header = "id,date,dnf,time,scramble,step_0_time,step_0_case,step_1_case\n"
    row = "a,2023-11-14 22:13:20 UTC,false,9000,R U,2000"
    solve = Solve(9000, scramble="R U", started_at=START_MS)
    assert read_sessions(f"{header}{row}\n{row},7,T\n")[0][2] == [solve, solve]
    with pytest.raises(FormatError, match=r"row 2.* truncated"):
        read_sessions(header + row.removesuffix(",2000"))
