"""Streams frames into a video file."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.filter import Graph
from av.video.reformatter import VideoReformatter

from cubewright.film.style import FilmStyle
from cubewright.film.tracer import Frame

type RepeatedFrame = tuple[Frame, int]  # with its repeat count

_BT709 = 1  # as a colour space, primaries and transfer; as a range it means 16 to 235
_CODECS = {
    ".mp4": (
        "libx264",
        # A constant quantiser needs no lookahead. The last two settings keep shadows smooth.
        {"preset": "ultrafast", "qp": "21", "x264-params": "deblock=3,3:deadzone-inter=4"},
        {"movflags": "+faststart"},
    ),
    ".webm": (
        "libvpx-vp9",
        {"deadline": "realtime", "cpu-used": "8", "crf": "22", "b": "0", "row-mt": "1"}
        | {"lag-in-frames": "0", "tune-content": "screen"},
        {},
    ),
}


def write_video(path: Path, repeated_frames: Iterable[RepeatedFrame], style: FilmStyle) -> None:
    """Write MP4 or WebM, converted to and tagged as BT.709, since players' defaults differ.

    Frames are RGBA if `style` is transparent, and otherwise the planes of `composite_yuv`.
    """
    codec, options, container_options = _CODECS[path.suffix.lower()]
    pixel_format = "yuva420p" if style.is_transparent else "yuv420p"
    reformatter = VideoReformatter()

    def convert_to_yuv(frame: av.VideoFrame) -> av.VideoFrame:
        if not style.is_transparent:
            return frame
        return reformatter.reformat(
            frame, format=pixel_format, dst_colorspace="ITU709", dst_color_range="MPEG", threads=1
        )

    with av.open(path.absolute(), "w", container_options=container_options) as container:
        stream = _add_stream(container, codec, pixel_format, style, options)
        context = stream.codec_context
        context.colorspace = context.color_primaries = context.color_trc = _BT709
        context.color_range = _BT709
        context.thread_type = "AUTO"
        _encode_frames(stream, repeated_frames, convert_to_yuv, style)


def write_gif(
    path: Path, repeated_frames: Iterable[RepeatedFrame], palette: av.VideoFrame, style: FilmStyle
) -> None:
    """One palette serves every frame, so nothing flickers or is buffered."""
    graph = Graph()
    frames = graph.add_buffer(None, style.width, style.height, "rgba", time_base=Fraction(1))
    palettes = graph.add_buffer(None, 16, 16, "bgra", time_base=Fraction(1))
    # An ordered dither hides banding and stays still between frames, so it compresses well.
    mapper = graph.add("paletteuse", dither="bayer", bayer_scale="4")
    sink = graph.add("buffersink")
    frames.link_to(mapper, 0, 0)
    palettes.link_to(mapper, 0, 1)
    mapper.link_to(sink)
    graph.configure()
    palettes.push(palette)
    palettes.push(None)

    def convert_to_indices(frame: av.VideoFrame) -> Any:
        frames.push(frame)
        return sink.pull()

    with av.open(path.absolute(), "w") as container:
        _encode_frames(
            _add_stream(container, "gif", "pal8", style, {}),
            repeated_frames,
            convert_to_indices,
            style,
        )


def generate_palette(samples: Iterable[Frame], style: FilmStyle) -> Any:
    """Return the 255 colours that best represent `samples`."""
    graph = Graph()
    source = graph.add_buffer(None, style.width, style.height, "rgba", time_base=Fraction(1))
    # Counting only what changes keeps the backdrop from taking most of the colours.
    generator = graph.add("palettegen", stats_mode="diff")
    graph.link_nodes(source, generator, graph.add("buffersink")).configure()
    for sample in samples:
        graph.push(_create_video_frame(sample, 0))
    graph.push(None)
    return graph.pull()


def _create_video_frame(pixels: Frame, timestamp: int) -> av.VideoFrame:
    pixel_format = "rgba" if pixels.ndim == 3 else "yuv420p"
    frame = av.VideoFrame.from_numpy_buffer(np.ascontiguousarray(pixels), pixel_format)
    frame.pts = timestamp
    return frame


def _add_stream(
    container: Any, codec: str, pixel_format: str, style: FilmStyle, options: dict[str, str]
) -> Any:
    return container.add_stream(
        codec, style.fps, options, width=style.width, height=style.height, pix_fmt=pixel_format
    )


def _encode_frames(
    stream: Any,
    repeated_frames: Iterable[RepeatedFrame],
    convert: Callable[[av.VideoFrame], av.VideoFrame],
    style: FilmStyle,
) -> None:
    frame_index = 0
    for pixels, count in repeated_frames:
        frame = convert(_create_video_frame(pixels, frame_index))
        frame.time_base = Fraction(1, style.fps)
        for frame.pts in range(frame_index, frame_index + count):
            stream.container.mux(stream.encode(frame))
        frame_index += count
    stream.container.mux(stream.encode(None))
