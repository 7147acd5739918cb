"""The examples in the README and the manual run as printed."""

import doctest
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import stargraphs as sg
from tests.live.shake import label_faults, shake

ROOT = Path(__file__).parents[1]
# Their examples are a server's settings or a lesson's source, and have tests of their own.
NOT_PROGRAMS = {"existing-hub", "homework", "hub", "install", "writing-lessons"}


def examples(page):
    return re.findall(r"(?ms)^```py(?:thon|con)\n(.*?)^```", page.read_text(encoding="utf-8"))


def run(page):
    names = {"sg": sg, "__name__": "__main__"}
    for example in examples(page):
        if example.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(example, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
            names = test.globs
        else:
            exec(compile(example, str(page), "exec"), names)
    return names


@pytest.fixture(autouse=True)
def beside_a_survey(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answers = np.digitize(sg.Star([0.8] * 8).sample(300, seed=1), [-1.2, -0.4, 0.4, 1.2]) + 1
    pd.DataFrame(answers, columns=[f"q{i + 1}" for i in range(8)]).to_csv("survey.csv", index=False)


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.stem)
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        if examples(page) and page.stem not in NOT_PROGRAMS
    ],
)
def test_no_example_raises(page):
    run(page)


def test_the_widget_of_the_architecture_page_works_like_any_other():
    square = run(ROOT / "docs" / "architecture.md")["Square"](presenting=True)
    square.r, square.presenting = -0.6, False
    assert "r² = " in "".join(text.get_text() for text in square.figure().axes[0].texts)
    with pytest.raises(sg.InputError, match="between"):
        square.r = 2
    shake(square, seed=1)
    assert label_faults(square.scene()) == []
