"""Finding a short solution."""

from pydantic import BaseModel, Field

from cubewright.app.schemas import PuzzleInput
lazy from cubewright.solvers import solve
lazy from cubewright.solvers.given_moves import limit_to_given_moves
lazy from cubewright.solvers.options import SolveOptions
lazy from cubewright.solvers.results import get_length, get_solution


class ShortSolution(BaseModel):
    solution: str
    length: int = Field(description="In face turns.")


def solve_input(body: PuzzleInput) -> ShortSolution:
    state = body.parse_state()
    solution = get_solution(limit_to_given_moves(solve(state), body.cube, state, SolveOptions()))
    return ShortSolution(solution=str(solution), length=get_length(solution))
