"""Caption titles: comments, fonts and line breaks."""

import pytest

from cubewright.errors import CubewrightError
from cubewright.film import FilmStyle, Timeline, fonts
from cubewright.film.captions import get_footer_height, render_caption
from cubewright.film.storyboard import Storyboard
from cubewright.film.titles import wrap_text

STYLE = FilmStyle(width=360, height=640, captions=True)


def draw_caption(alg):
    caption = Storyboard(Timeline.of(alg), STYLE).get_still().caption
    return render_caption(caption, STYLE).pixels.tolist()


@pytest.mark.parametrize(
    ("alg", "expected"),
    [
        ("R U\nF", []),
        ("R U // pair\r\n[R, U] //insert \nF", [("pair", 2), ("insert", 4), ("", 1)]),
        ("// first\n// layer\nR\nU\n\nF", [("first layer", 1), ("first layer", 1), ("", 1)]),
        ("(R // one\nU // two\n)2'", [("two", 1), ("one", 1)] * 2),
        ("R /* // no\n */ U // yes // too", [("yes // too", 2)]),
        ("Ｒ’ ／／十字", [("十字", 1)]),
        ("// alone", [("alone", 0)]),
    ],
)
def test_timeline_reads_phrases_from_comments(alg, expected):
    assert list(Timeline.of(alg).phrases) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("insert the pair", ["insert", "the pair"]),
        ("白いクロスを作り、角を入れる", ["白いクロスを作", "り、角を入れる"]),
        ("一二三四五六。七八九十百", ["一二三四五六。", "七八九十百"]),
        ("一二三四五「F2L」六七", ["一二三四五", "「F2L」六七"]),
        ("abcdefghijkl", ["abcdef", "ghijkl"]),
        ("ab " * 15, ["ab ab ab ab ab"] * 3),
    ],
)
def test_wrap_text_balances_lines_and_keeps_punctuation_attached(text, expected):
    assert wrap_text(text.strip(), 10, len) == expected


@pytest.mark.parametrize("letters", ["éñ", "ЖЯ", "あア", "魔塊", "한글", "אש", "عك"])
def test_render_caption_draws_glyphs_of_each_script(letters):
    """Boxes for missing glyphs would be equal."""
    first, second = (draw_caption(f"R // 角 ش {letter}") for letter in letters)
    assert first != second


def test_render_caption_uses_regional_forms_of_han_characters():
    def measure_glyph(language):
        [(_, font)] = fonts.FontSet(frozenset("直"), language)._split_runs("直", 40)
        return bytes(font.getmask("直"))

    assert measure_glyph("ja") != measure_glyph("zh-Hans")


def test_render_caption_ignores_invisible_characters_and_decomposition():
    assert draw_caption("R // e\u0301\u200b\t☺\ufe0f") == draw_caption("R // é ☺")


def test_storyboard_reserves_one_footer_height_for_all_titles():
    timeline = Timeline.of(f"R // {'十字' * 15}\nU")
    first, last = (Storyboard(timeline, STYLE).get_still(at).caption for at in (0, 2))
    assert (first.title.count("\n"), last.title) == (1, "")
    assert get_footer_height(first, STYLE) == get_footer_height(last, STYLE)


def test_storyboard_rejects_long_title_only_with_captions():
    timeline = Timeline.of(f"R // {'a' * 301}")
    assert Storyboard(timeline, FilmStyle()).get_still().caption is None
    with pytest.raises(CubewrightError, match="at most 300 characters"):
        Storyboard(timeline, STYLE)


def test_font_set_rejects_arabic_without_shaping(monkeypatch):
    monkeypatch.setattr("PIL.features.check", lambda feature: False)
    with pytest.raises(CubewrightError, match="FriBiDi"):
        fonts.FontSet(frozenset("عك"), "en")
