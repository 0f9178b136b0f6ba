"""Renders a shot to pixels, on any thread or machine."""

from cubewright.film.captions import get_footer_height, render_caption
from cubewright.film.storyboard import Shot
from cubewright.film.tracer import Frame, View, render_pose

_MIN_INCREMENTAL_FRAMES = 4  # in a quarter turn


def build_view(shot: Shot) -> View:
    style = shot.style
    angles = shot.azimuth, style.elevation
    colours = style.stickers, style.backdrop
    footer_height = get_footer_height(shot.caption, style)
    is_incremental = not style.orbit and style.fps / style.speed >= _MIN_INCREMENTAL_FRAMES
    flags = style.is_transparent, is_incremental
    return View(style.width, style.height, *angles, *colours, footer_height, *flags)


def render_shot(shot: Shot, *, high_quality: bool = False, as_yuv: bool = False) -> Frame:
    overlays = [render_caption(shot.caption, shot.style)] if shot.caption else []
    return render_pose(
        shot.pose, build_view(shot), overlays, high_quality=high_quality, as_yuv=as_yuv
    )


def render_repeated_shot(repeated_shot: tuple[Shot, int], as_yuv: bool) -> tuple[Frame, int]:
    """A shot that stays for several frames is rendered once."""
    shot, repeat_count = repeated_shot
    return render_shot(shot, as_yuv=as_yuv), repeat_count
