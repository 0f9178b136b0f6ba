"""The results of solvers, and the errors of a search that ends short of what was requested."""

from dataclasses import dataclass
from typing import Any, overload

from cubewright.cube import Alg
from cubewright.errors import CubewrightError
from cubewright.i18n import Message, PluralMessage
from cubewright.notation.puzzle_alg import PuzzleAlg
lazy from cubewright.solvers.methods import Lesson

type Solution = Alg | PuzzleAlg
type SolveResult = Solution | OptimalResult[Any] | Lesson


@dataclass(frozen=True, slots=True)
class OptimalResult[A: Solution = Alg]:
    """The shortest solution found, and the proven lower bound on the length of any solution."""

    solution: A
    lower_bound: int

    @property
    def is_optimal(self) -> bool:
        return self.lower_bound >= len(self.solution)

    @property
    def summary(self) -> Message:
        if self.is_optimal:
            return PluralMessage(
                "solution_optimal",
                "{count} move, proven shortest",
                "{count} moves, proven shortest",
                count=len(self.solution),
            )
        return Message(
            "solution_unproven",
            "{length} moves; at least {lower_bound} are needed",
            length=len(self.solution),
            lower_bound=self.lower_bound,
        )

    def __str__(self) -> str:
        return str(self.summary)


class NoSolutionError(CubewrightError):
    """No solution within `max_moves` was found. `proven` is true if none exists."""

    def __init__(self, max_moves: int, proven: bool) -> None:
        super().__init__(
            PluralMessage(
                "no_solution",
                "there is no solution of at most {count} move",
                "there is no solution of at most {count} moves",
                count=max_moves,
            )
            if proven
            else Message(
                "search_limit_reached",
                "the search reached its limit without a solution of at most {max_moves} moves:"
                " allow more moves, or more seconds",
                max_moves=max_moves,
            )
        )
        self.max_moves, self.proven = max_moves, proven


class UnprovenError(CubewrightError):
    """The time limit passed before a solution was proven optimal. `best` is the result so far."""

    def __init__(self, best: OptimalResult) -> None:
        super().__init__(
            "proof_timed_out",
            "the time limit passed before the proof; the best solution found is {solution}"
            " ({summary})",
            solution=str(best.solution),
            summary=best.summary,
        )
        self.best = best


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C during a search that already had a solution. `best` is the result so far."""

    def __init__(self, best: OptimalResult) -> None:
        super().__init__(best)
        self.best = best


@overload
def get_solution(result: Alg | CubewrightError) -> Alg: ...
@overload
def get_solution(result: SolveResult | CubewrightError) -> Solution: ...
def get_solution(result: SolveResult | CubewrightError) -> Solution:
    """Return the moves of `result`. Raise it if it is an error, or if its proof is incomplete."""
    if isinstance(result, Alg | PuzzleAlg):
        return result
    if isinstance(result, CubewrightError):
        raise result
    if isinstance(result, OptimalResult) and not result.is_optimal:
        raise UnprovenError(result)
    return result.solution


def get_length(solution: Solution) -> int:
    """Return the move count; for a cube, in face turns."""
    return solution.htm if isinstance(solution, Alg) else len(solution)
