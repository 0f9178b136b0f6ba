"""Real films, decoded and compared with the model."""

import pickle
import signal
import subprocess
import sys
import time
from dataclasses import replace

import av
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from cubewright import Cube
from cubewright.cli import main
from cubewright.cube import FACES, Colours
from cubewright.cube.geometry import get_facelet_geometry
from cubewright.errors import CubewrightError
from cubewright.film import FilmStyle, Timeline, render_film
from cubewright.film.frames import build_view, render_shot
from cubewright.film.storyboard import Caption, Pose, Shot, Storyboard
from cubewright.film.tracer.scene import build_scene

SMALL = FilmStyle(width=320, height=240, fps=10)
SCRAMBLE = "R U F' L2 D B R' U2 F D' L B2"


def decode_frames(path):
    with av.open(path) as container:
        return [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]


def rotate_vectors(vectors, axis, degrees):
    """Clockwise seen from the axis's positive end, by Rodrigues' formula."""
    unit, angle = np.eye(3)[axis], -np.radians(degrees)
    along = np.outer(vectors @ unit, unit)
    return along + (vectors - along) * np.cos(angle) + np.cross(unit, vectors) * np.sin(angle)


def sample_sticker_colours(pixels, shot):
    """The colour at the centre of each sticker that faces the camera, by its index."""
    pose = shot.pose
    _, normals, cubies, centres = get_facelet_geometry(pose.size)
    turning = np.isin(cubies[:, pose.axis], pose.layers)[:, None]
    normals = np.where(turning, rotate_vectors(normals, pose.axis, pose.degrees), normals)
    centres = np.where(turning, rotate_vectors(centres, pose.axis, pose.degrees), centres) / 2
    camera = build_scene(replace(pose, axis=0), build_view(shot)).camera
    view_vectors = centres - camera.eye
    basis = np.array([camera.right, camera.down, camera.corner]).T
    columns, rows, depths = np.linalg.solve(basis, view_vectors.T)
    facing = (view_vectors * normals).sum(axis=1) / np.linalg.norm(view_vectors, axis=1) < -0.2
    return {
        int(n): pixels[int(rows[n] / depths[n]), int(columns[n] / depths[n]), :3].astype(float)
        for n in np.flatnonzero(facing)
    }


def compare_stickers(pixels, shot):
    """For each visible sticker, whether it is nearest in colour to the model's."""
    colours = np.array(shot.style.stickers)
    return [
        FACES[np.linalg.norm(0.93 * colours - colour, axis=1).argmin()] == shot.pose.facelets[index]
        for index, colour in sample_sticker_colours(pixels, shot).items()
    ]


def build_resting_shot(cube, style=SMALL):
    return Shot(style, Pose(cube.facelets), style.azimuth)


@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".gif"])
def test_render_film_default_ends_solved(tmp_path, suffix):
    path, style = tmp_path / f"cube{suffix}", replace(SMALL, speed=10)
    timeline = render_film(path, seed=1, style=style)
    frames = decode_frames(path)
    assert len(frames) == Storyboard(timeline, style).frame_count == 41
    assert compare_stickers(frames[0], build_resting_shot(timeline.start)) == [True] * 27
    assert compare_stickers(frames[-1], build_resting_shot(Cube())) == [True] * 27
    with av.open(path) as container:
        assert container.duration / av.time_base == pytest.approx(4.1, abs=0.05)


@pytest.mark.parametrize(
    ("move", "axis", "layers", "direction"),
    [
        ("R", 0, range(2, 3), 1),
        ("U'", 1, range(2, 3), -1),
        ("F", 2, range(2, 3), 1),
        ("M", 0, range(1, 2), -1),
        ("Dw", 1, range(2), -1),
        ("z'", 2, range(3), -1),
    ],
)
def test_render_film_turns_layer_in_correct_direction(tmp_path, move, axis, layers, direction):
    style = replace(SMALL, speed=1, rest=0)
    timeline = render_film(tmp_path / "turn.mp4", move, setup=SCRAMBLE, style=style)
    shots = list(Storyboard(timeline, style).iter_shots())
    frame = next(frame for frame, shot in enumerate(shots) if abs(shot.pose.degrees) > 15)
    pixels, shot = decode_frames(tmp_path / "turn.mp4")[frame], shots[frame]

    def count_mismatches(direction):
        pose = replace(
            shot.pose, axis=axis, layers=layers, degrees=direction * abs(shot.pose.degrees)
        )
        return compare_stickers(pixels, replace(shot, pose=pose)).count(False)

    assert count_mismatches(direction) <= 3  # the turning layer hides a few
    assert count_mismatches(-direction) >= count_mismatches(direction) + 3


@pytest.mark.parametrize(
    ("size", "options"),
    [
        (2, {"background": "dark"}),
        (5, {"azimuth": -140, "elevation": -35, "colours": "japanese"}),
        (17, {"width": 601, "height": 777, "captions": True}),
    ],
)
def test_render_film_still_shows_any_size_and_angle(tmp_path, size, options):
    style = replace(SMALL, **options)
    alg = f"{SCRAMBLE} Rw {size // 2}Uw' F"
    render_film(tmp_path / "still.PNG", alg, size=size, style=style)
    pixels = np.asarray(Image.open(tmp_path / "still.PNG"))
    caption = Caption(("F",), 0) if style.captions else None
    assert pixels.shape == (style.height, style.width, 3)
    shot = replace(build_resting_shot(Cube(size).apply(alg), style), caption=caption)
    assert compare_stickers(pixels, shot) == [True] * 3 * size**2


@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".gif"])
def test_render_film_preserves_colours(tmp_path, suffix):
    path, style = tmp_path / f"cube{suffix}", replace(SMALL, background="#204060")
    render_film(path, "", setup="x' z2 y2 x2", style=style)
    cube, pixels = Cube().apply("x' z2 y2 x2"), decode_frames(path)[0]
    assert pixels[4, 4] == pytest.approx([0x20, 0x40, 0x60], abs=4)
    rendered = sample_sticker_colours(
        render_shot(build_resting_shot(cube, style)), build_resting_shot(cube, style)
    )
    for index, colour in sample_sticker_colours(pixels, build_resting_shot(cube, style)).items():
        assert colour == pytest.approx(rendered[index], abs=14)
        assert colour == pytest.approx(
            Colours.read("western").rgb[FACES.index(cube.facelets[index])], abs=60
        )
    if suffix != ".gif":
        with av.open(path) as container:
            assert container.streams.video[0].codec_context.colorspace == 1  # BT.709


@pytest.mark.parametrize("elevation", [-90, -35, 0, 27, 60, 90])
def test_render_shot_keeps_rotating_cube_in_frame(elevation):
    style = FilmStyle(width=128, height=128, background="magenta", elevation=elevation)
    for axis in range(3):
        for degrees in range(0, 90, 15):
            pose = Pose(Cube().facelets, axis, range(3), degrees, lift=1)
            pixels = render_shot(Shot(style, pose, 45))
            border = np.concatenate([pixels[0], pixels[:, 0], pixels[:, -1], pixels[-1]])
            assert border[:, [0, 2]].min() > 150


def test_render_shot_is_continuous_when_slabs_split():
    unsplit = build_resting_shot(Cube().apply(SCRAMBLE), replace(SMALL, width=640, height=480))
    for axis in range(3):
        split = replace(unsplit, pose=replace(unsplit.pose, axis=axis, layers=range(1, 2)))
        change = abs(render_shot(split).astype(int) - render_shot(unsplit))
        assert change.mean() < 0.1


def test_render_shot_hides_background_between_cubies():
    style = replace(SMALL, background="magenta", elevation=0, width=640, height=640)
    for azimuth in range(-9, 10, 3):
        middle = render_shot(Shot(style, Pose(Cube().facelets), azimuth))[200:400, 220:420]
        assert (middle[..., 2].astype(int) - middle[..., 1]).max() < 40


def test_render_shot_draws_caption_below_cube():
    storyboard = Storyboard(Timeline.of("U U'"), replace(SMALL, captions=True))
    first, second = storyboard.get_still(0), storyboard.get_still(1)
    change = render_shot(first) != render_shot(replace(first, caption=second.caption))
    assert change[210:].any()
    assert not change[:210].any()


def test_render_shot_draws_title_above_moves():
    def render_title(title):
        timeline = Timeline.of(f"U // {title}")
        return render_shot(Storyboard(timeline, replace(SMALL, captions=True)).get_still())

    rows = np.flatnonzero(
        (render_title("White cross") != render_title("Yellow edges")).any(axis=(1, 2))
    )
    assert 196 < rows[0] < rows[-1] < 213


def test_render_shot_keeps_caption_near_cube_in_tall_frame():
    shot = Storyboard(
        Timeline.of("(R U)5"), FilmStyle(width=240, height=480, captions=True)
    ).get_still()
    assert len(shot.caption.moves) == 10
    change = render_shot(shot) != render_shot(replace(shot, caption=Caption(("R",), 0)))
    rows = np.flatnonzero(change.any(axis=(1, 2)))
    assert 350 < rows[0] < rows[-1] < 390


def test_render_film_gif_has_no_banding(tmp_path):
    style = replace(SMALL, background="dark")
    render_film(tmp_path / "a.gif", "R U", style=style)
    errors = decode_frames(tmp_path / "a.gif")[0] - render_shot(build_resting_shot(Cube(), style))[
        ..., :3
    ].astype(int)
    by_block = errors[:, :64].reshape(60, 4, 16, 4, 3).mean(axis=(1, 3))
    assert by_block.std(axis=(0, 1)).max() < 0.5  # bands give about 0.6


@pytest.mark.parametrize("suffix", [".webm", ".png"])
def test_render_film_transparent_background_keeps_cube_and_shadow(tmp_path, suffix):
    path, style = tmp_path / f"cube{suffix}", replace(SMALL, background="transparent")
    render_film(path, "", style=style)
    if suffix == ".png":
        pixels = np.asarray(Image.open(path))
    else:
        decoder = av.CodecContext.create("libvpx-vp9", "r")  # the default one ignores alpha
        with av.open(path) as container:
            pixels = decoder.decode(next(container.demux()))[0].to_ndarray(format="rgba")
    alpha = pixels[..., 3]
    assert np.concatenate([alpha[0], alpha[-1], alpha[:, 0], alpha[:, -1]]).max() <= 2
    assert alpha[80:140, 130:190].min() >= 253
    assert all(compare_stickers(pixels, build_resting_shot(Cube())))
    is_shadow = (alpha > 20) & (alpha < 150)
    assert is_shadow.sum() > 2000
    assert np.median(pixels[is_shadow, :3]) < 3


def test_render_film_mask_greys_other_stickers(tmp_path):
    render_film(tmp_path / "oll.png", "", style=replace(SMALL, mask="oll"))
    pixels = np.asarray(Image.open(tmp_path / "oll.png"))
    for index, colour in sample_sticker_colours(pixels, build_resting_shot(Cube())).items():
        assert colour == pytest.approx([240 if index < 9 else 95] * 3, abs=30)


@pytest.mark.parametrize("side", [640, 900])  # refined once, and twice
def test_render_shot_adaptive_sampling_matches_still(side):
    style = FilmStyle(width=side, height=side)
    shot = Storyboard(Timeline.of("R", setup=SCRAMBLE), style).get_still(0.3)
    errors = abs(render_shot(shot).astype(int) - render_shot(shot, high_quality=True))
    assert errors.mean() < 0.3
    assert (errors.max(axis=2) > 30).mean() < 0.0003


@pytest.mark.parametrize(("size", "move"), [(2, "U"), (3, "M'"), (3, "L"), (3, "x"), (9, "3Fw")])
def test_render_shot_reusing_pixels_matches_tracing_all(size, move):
    style = FilmStyle(width=640, height=640)
    storyboard = Storyboard(Timeline.of(move, setup=SCRAMBLE, size=size), style)
    for at in 0.002, 0.5, 0.97:
        shot = storyboard.get_still(at)
        orbiting = replace(shot, style=replace(style, orbit=1))  # which reuses nothing
        errors = abs(render_shot(shot).astype(int) - render_shot(orbiting))
        assert (errors > 8).sum() < 30


def test_render_shot_as_yuv_matches_libswscale():
    style = replace(SMALL, background="#c04080", captions=True)
    shot = Storyboard(Timeline.of("R", setup=SCRAMBLE), style).get_still(0.3)
    full = (
        av.VideoFrame.from_ndarray(render_shot(shot), "rgba")
        .reformat(format="yuv444p", dst_colorspace="ITU709", dst_color_range="MPEG")
        .to_ndarray()
    )
    chroma = full[1:].reshape(2, 120, 2, 160, 2).mean(axis=(2, 4))
    errors = render_shot(shot, as_yuv=True).ravel() - np.append(full[0], chroma)
    assert abs(errors).mean() < 0.4
    assert abs(errors).max() < 5


def test_shot_pickles_small():
    assert len(pickle.dumps(Storyboard(Timeline.of("(R U)999"), SMALL).get_still(7.5))) < 1000


def test_render_film_is_identical_on_threads_and_cluster(tmp_path):
    from distributed import LocalCluster

    def render_gif(**options):
        render_film(tmp_path / "film.gif", "R", style=replace(SMALL, captions=True), **options)
        return (tmp_path / "film.gif").read_bytes()

    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        assert (
            render_gif(jobs=1)
            == render_gif(jobs=3)
            == render_gif(scheduler=cluster.scheduler_address)
        )


@pytest.mark.parametrize("suffix", [".mp4", ".gif"])
def test_render_film_cancellation_keeps_existing_file(tmp_path, suffix):
    path = tmp_path / f"film{suffix}"
    path.write_bytes(b"previous")

    def cancel_halfway(fraction):
        if fraction > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        render_film(path, "R U", style=SMALL, on_progress=cancel_halfway)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"previous"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without notice")
def test_film_command_leaves_no_files_after_sigterm(tmp_path):
    command = [sys.executable, "-m", "cubewright", "film", "(R U)999", "-o", "a.mp4"]
    with subprocess.Popen([*command, "--tracks", "a.txt"], cwd=tmp_path) as process:
        while process.poll() is None and not any(f.stat().st_size for f in tmp_path.glob(".*.mp4")):
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 1
    assert not list(tmp_path.iterdir())


def test_film_command_writes_solution_and_tracks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = ["--resolution", "320x240", "--fps", "10", "--tracks", "tracks.txt"]
    result = CliRunner().invoke(main, ["film", "--solve", "R U", "-o", "take 1.mp4", *options])
    assert (result.exit_code, result.output) == (0, "")
    frames = decode_frames(tmp_path / "take 1.mp4")
    assert all(compare_stickers(frames[0], build_resting_shot(Cube().apply("R U"))))
    assert all(compare_stickers(frames[-1], build_resting_shot(Cube())))
    assert (tmp_path / "tracks.txt").read_text().count("-1\n") == 27


@pytest.mark.parametrize("setup", ["", "z2"])
def test_film_command_case_starts_from_diagram_state(tmp_path, monkeypatch, setup):
    monkeypatch.chdir(tmp_path)
    a_perm = "x R' U R' D2 R U' R' D2 R2"
    options = ["--resolution", "320x240", "--at", "0", "-o", "case.png"]
    result = CliRunner().invoke(main, ["film", a_perm, "--case", "--setup", setup, *options])
    assert result.exit_code == 0
    case = Cube().apply(f"{setup} ({a_perm} x')'")
    assert (
        compare_stickers(np.asarray(Image.open("case.png")), build_resting_shot(case))
        == [True] * 27
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "name the film with -o"),
        ("-o a.avi --tracks t", ".mp4, .webm, .gif or .png"),
        ("-o missing/a.mp4", "missing"),
        ("Q -o a.mp4", "column 1"),
        ("-o a.mp4 --resolution big", "1280x720"),
        ("-o a.mp4 --resolution 641x480", "such as 640x480"),
        ("-o a.png --resolution 99999x99999", "width must be between 64 and 4096"),
        ("-o a.mp4 --speed nan", "speed must be"),
        ("-o a.mp4 --fps 0", "fps must be"),
        ("-o a.gif --fps 60", "at most 50"),
        ("(R)9999 -o a.mp4 --speed 0.1", "108,000 frames"),
        ("-o a.mp4 --background plaid", "'plaid'"),
        ("-o a.mp4 --background #0000", "opaque"),
        ("-o a.mp4 --background transparent", "needs .webm or .png"),
        ("-o a.mp4 --mask f3l", "mask must be"),
        ("-o a.mp4 --moves -1", "between 0 and 10,000"),
        ("R -o a.mp4 --moves 3", "give no ALG"),
        ("R//\u0378 -o a.mp4 --captions", "U+0378"),
        ("-o a.mp4 --at 1", "only to a .png"),
        ("R -o a.png --at 2", "0 and 1 moves"),
        ("-o a.mp4 --jobs 0", "jobs must be"),
        ("R --solve U -o a.mp4", "give no ALG"),
        ("--case -o a.mp4", "needs the ALG"),
        ("R -o a.png --tracks ./a.png", "a file each"),
        ("--method cfop -o a.mp4", "goes with --solve"),
    ],
)
def test_film_command_rejects_invalid_arguments(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["film", *arguments.split()])
    assert result.exit_code
    assert message in result.stderr
    assert "/.a." not in result.stderr  # the temporary file
    assert not list(tmp_path.iterdir())


def test_render_film_rejects_timeline_with_setup(tmp_path):
    with pytest.raises(CubewrightError, match="its own cube"):
        render_film(tmp_path / "a.mp4", Timeline.of("R"), setup="U")
