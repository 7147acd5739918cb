from dataclasses import replace

import nbformat
import pytest

from course.authoring.notebook import student_notebook
from course.authoring.prose import SourceError, prose
from course.authoring.source import read_source
from course.authoring.standard import shortcomings

FRONT = "---\ntitle: T\nminutes: 5\n---\n\n"
NUMBER = "::: number n: N\nQ?\n### answer: `1`\n### solution\nS\n:::\n"


def test_the_guides_examples_meet_the_standard_for_exercises(sample):
    named = [fault for fault in shortcomings(sample) if ": " in fault]
    assert named == ["sign: give at least three options, some right and some wrong"]


def test_a_notebook_holds_the_questions_but_no_answers(sample):
    text = student_notebook(sample)
    for shown in ["correlate 0.72", "0.720}$", "Which loadings fit?", "- 0.18", "return ..."]:
        assert shown in text
    for hidden in ["0.51", "0.48", "a * b", "blurred", "star = ", "add up to 1"]:
        assert hidden not in text
    assert text == student_notebook(sample)
    cells = {cell.id: cell.source for cell in nbformat.reads(text, 4).cells}
    assert cells["exercise-two-tasks"].endswith('lesson.predict("two-tasks", reveal)')


def test_latex_becomes_mathml():
    words = prose(r"So $\rho_{12} < 1$.")
    assert "<msub>" in words.html
    assert words.plain == "So ρ12<1."
    assert prose(r"$\Psi \psi$").html.count('mathvariant="normal"') == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (NUMBER + "\n" + NUMBER, "line 13: the name n is used twice"),
        (NUMBER.replace("number", "riddle"), "no kind 'riddle'"),
        (NUMBER.replace("solution", "soluton"), "no '### soluton'"),
        (NUMBER.replace("`1`", "`1 / 0`"), "cannot compute"),
        (NUMBER.replace("### answer: `1`\n", ""), "exactly one '### answer'"),
        (NUMBER.replace("Q?", r"$\nosuch$"), "no MathML form"),
        (NUMBER.removesuffix(":::\n") + "\n" + NUMBER, "not closed"),
        ("::: number\n:::\n", "opens with"),
        ("It is @{missing}.", "line 6: cannot compute missing"),
        ("```python\nsg.Star([0.9\n```", "line 6: this is not Python"),
    ],
)
def test_a_faulty_source_is_refused_with_the_place_and_cause(tmp_path, body, cause):
    path = tmp_path / "99-faulty.md"
    path.write_text(FRONT + body, "utf-8")
    with pytest.raises(SourceError, match=cause):
        read_source(path)


@pytest.mark.parametrize("front", ["title: T", "title: T\nminutes: a few", "title: A: B", "- T"])
def test_faulty_front_matter_is_named(tmp_path, front):
    path = tmp_path / "99-faulty.md"
    path.write_text(f"---\n{front}\n---\n", "utf-8")
    with pytest.raises(SourceError, match="front matter"):
        read_source(path)


@pytest.mark.parametrize(
    ("name", "wrong", "fault"),
    [
        ("own-variance", 0.512, "too near the answer"),
        ("product", "def correlation(a, b):\n    return b * a", "mistake 1 is accepted"),
    ],
)
def test_a_mistake_that_would_be_accepted_is_caught(sample, name, wrong, fault):
    task = next(task for task in sample.tasks if task.exercise.name == name)
    mistake = replace(task.exercise.mistakes[0], answer=wrong)
    task = replace(task, exercise=replace(task.exercise, mistakes=(mistake,)))
    assert any(fault in found for found in shortcomings(replace(sample, parts=(task,))))
