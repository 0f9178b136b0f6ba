"""Every example in the README and the manual runs, and prints what it says."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from docs.commands import generate_reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

for_each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_python(block, names, page):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    assert test.examples, f"a Python block with no >>> line:\n{block}"
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
    names.update(test.globs)


def run_console(block):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        process = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8")
        # A terminal shows errors too; progress and notes need not be quoted.
        stderr = re.sub(r"(?m)^Building .*\n", "", process.stderr)  # only with an empty cache
        outputs = [stderr + process.stdout] + [process.stdout] * (process.returncode == 0)
        matches = (doctest.OutputChecker().check_output(expected, text, FLAGS) for text in outputs)
        assert any(matches), f"{command}\n{outputs[0]}"
        assert process.returncode == 0 or "rror" in expected, f"{command}\n{outputs[0]}"


@for_each_page
@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    blocks = re.findall(r"^```(python|console)\n(.*?)^```", page.read_text(), re.M | re.S)
    for language, block in blocks:
        if language == "python":
            run_python(block, names, page)
        else:
            run_console(block)


def list_anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@for_each_page
def test_link_targets_exist(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in list_anchors(target), f"{path}#{anchor}"


def test_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_command_reference_is_current():
    committed = (ROOT / "docs" / "commands.md").read_text()
    assert committed == generate_reference(), "run: python docs/commands.py"
