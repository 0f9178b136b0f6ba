"""Maps a timeline to the shot that each frame shows."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice

import numpy as np

from cubewright.cube import Alg, Axis
from cubewright.errors import CubewrightError
from cubewright.film.comments import Phrase
from cubewright.film.style import FilmStyle
from cubewright.film.timeline import Timeline, get_turning_layers
from cubewright.film.titles import TitleLayout, lay_out_titles
from cubewright.i18n.languages import get_language
from cubewright.puzzles.masks import mask_cube

MAX_FRAMES = 108_000  # an hour at 30 frames a second
_LIFT_SECONDS = 0.35
_MAX_CAPTION_MOVES = 20
_CAPTION_CHARACTERS = 30  # on a line as long as the frame's shorter side, spaces included


@dataclass(frozen=True)
class Pose:
    """The cube at one moment: `facelets`, with `layers` turned clockwise about `axis`."""

    facelets: str
    axis: int = 0
    layers: range = range(0)
    degrees: float = 0
    lift: float = 0  # 0 on the floor, 1 high enough to turn

    @property
    def size(self) -> int:
        return math.isqrt(len(self.facelets) // 6)


@dataclass(frozen=True)
class Caption:
    """A line of moves. `current` may lie before or after them all."""

    moves: tuple[str, ...]
    current: int
    title: str = ""  # with a newline between its lines
    layout: TitleLayout = field(default=TitleLayout(), compare=False)


@dataclass(frozen=True)
class Shot:
    """The input for rendering one frame, small enough to send to another machine."""

    style: FilmStyle
    pose: Pose
    azimuth: float
    caption: Caption | None = None


class Storyboard:
    """The cube rests, rises clear of the floor, makes its moves, settles, and rests again."""

    def __init__(self, timeline: Timeline, style: FilmStyle) -> None:
        self.timeline, self.style = timeline, style
        self._turns = timeline.alg.turns(timeline.start.size)
        self._lines = list(_iter_caption_lines(timeline, style)) if style.captions else []
        self._line_starts = list(
            accumulate((len(line.moves) for line in self._lines[:-1]), initial=0)
        )
        self._needs_lift = any(turn.axis != Axis.Y for turn in self._turns)
        self._lead_seconds = style.rest + _LIFT_SECONDS * self._needs_lift
        # As with fingers, a half turn takes half as long again as a quarter.
        durations = ((1 + abs(move.amount)) / 2 / style.speed for move in timeline.alg)
        self._move_start_times = list(accumulate(durations, initial=self._lead_seconds))
        self.seconds = self._move_start_times[-1] + self._lead_seconds
        self.frame_count = max(2, round(self.seconds * style.fps))
        start = timeline.start
        facelets = (
            mask_cube(start, style.mask, timeline.mask_reference) if style.mask else start.facelets
        )
        self._start_facelets = np.frombuffer(facelets.encode(), np.uint8)
        self._applied_count, self._facelets = 0, self._start_facelets

    def check_length(self, max_frames: int = MAX_FRAMES) -> None:
        if self.frame_count > max_frames:
            raise CubewrightError(
                "film_too_many_frames",
                "a film must have at most {maximum:,} frames, got {count:,}: film fewer "
                "moves, or increase the speed",
                maximum=max_frames,
                count=self.frame_count,
            )

    def iter_shots(self, stride: int = 1) -> Iterator[Shot]:
        """The first frame shows the start and the last the end, whatever the frame rate."""
        for frame in range(0, self.frame_count, stride):
            time = self.seconds * (frame / (self.frame_count - 1))
            from_end = min(time, self.seconds - time)
            lift = _ease_in_out((from_end - self.style.rest) / _LIFT_SECONDS) * self._needs_lift
            azimuth = self.style.azimuth + self.style.orbit * frame / self.frame_count
            move = bisect_right(self._move_start_times, time) - 1
            fraction = 0.0
            if 0 <= move < len(self._turns):
                start, end = self._move_start_times[move : move + 2]
                fraction = _ease_in_out((time - start) / (end - start))
            pose = self._get_pose(max(move, 0), fraction, lift)
            yield Shot(self.style, pose, azimuth, self._get_caption(move))

    def get_still(self, at: float | None = None) -> Shot:
        """Return the shot after `at` moves, which may be a fraction; by default, the end."""
        count = len(self._turns)
        at = count if at is None else at
        if not 0 <= at <= count:
            raise CubewrightError(
                "still_out_of_range",
                "at must be between 0 and {maximum} moves, got {value:g}",
                maximum=count,
                value=at,
            )
        move, fraction = int(at), at % 1
        lift = float(fraction > 0 and self._turns[move].axis != Axis.Y)
        pose = self._get_pose(move, fraction, lift)
        return Shot(self.style, pose, self.style.azimuth, self._get_caption(move))

    def _get_pose(self, move_count: int, fraction: float, lift: float) -> Pose:
        if move_count < self._applied_count:
            self._applied_count, self._facelets = 0, self._start_facelets
        if moves := self.timeline.alg.moves[self._applied_count : move_count]:
            self._facelets = self._facelets[Alg(moves).permutation(self.timeline.start.size)]
        facelets = self._facelets.tobytes().decode()
        self._applied_count = move_count
        if not fraction:
            return Pose(facelets, lift=lift)
        turn = self._turns[move_count]
        layers = get_turning_layers(turn)
        degrees = 90 * turn.quarters[layers.start] * fraction
        return Pose(facelets, int(turn.axis), layers, degrees, lift)

    def _get_caption(self, move: int) -> Caption | None:
        if not self._lines:
            return None
        line = bisect_right(self._line_starts, max(move, 0)) - 1
        return replace(self._lines[line], current=move - self._line_starts[line])


def _iter_caption_lines(timeline: Timeline, style: FilmStyle) -> Iterator[Caption]:
    """Each phrase starts a line. One that is too long is split into lines of about equal length."""
    move_texts = [str(move) for move in timeline.alg]
    phrases = timeline.phrases or [Phrase("", len(move_texts))]
    width = max(1, style.width / style.height)
    titles, layout = lay_out_titles((phrase.title for phrase in phrases), width, get_language())
    character_count = _CAPTION_CHARACTERS * width
    longest = max(map(len, move_texts), default=0) + 1
    moves_per_line = max(1, min(_MAX_CAPTION_MOVES, int(character_count / longest)))
    remaining = iter(move_texts)
    for title, moves in phrases:
        line_count = math.ceil(moves / moves_per_line) if move_texts else bool(title)
        for line in range(line_count):
            move_count = (moves + line_count - 1 - line) // line_count
            yield Caption(tuple(islice(remaining, move_count)), 0, titles[title], layout)


def _ease_in_out(fraction: float) -> float:
    """Map 0..1 to 0..1, with zero velocity at both ends."""
    return (1 - math.cos(math.pi * min(max(fraction, 0), 1))) / 2
