"""The slide, pose and teacher blocks, and what is built from them."""

import json

import pytest

from course.authoring import legibility
from course.authoring.deck import pages
from course.authoring.excerpt import self_contained
from course.authoring.guide import teachers_guide
from course.authoring.notebook import solution_notebook, student_notebook
from course.authoring.prose import SourceError
from course.authoring.source import read_source
from course.authoring.standard import word_count

LESSON = """---
title: A lesson
minutes: 45
---

::: setup
```python
loadings = [0.8, 0.6]
```
:::

::: predict guess: Two tasks
What is their correlation?

### wrong: The average
Blurred copies are less alike.

### right: The product

### reveal
A long explanation.

1. Drag a loading.

```python
sg.StarExplorer(loadings)
```
:::

Before.

BLOCKS

After.
"""
NOTES = "### minutes: 2\n### say\nAloud.\n"


@pytest.fixture
def read(tmp_path):
    def read(blocks):
        path = tmp_path / "01-a-lesson.md"
        path.write_text(LESSON.replace("BLOCKS", blocks), encoding="utf-8")
        return read_source(path)

    return read


def test_the_student_sees_nothing_of_the_lecture(read):
    plain = read("")
    taught = read(f"::: teacher\nSecret.\n:::\n\n::: slide One\nAn idea.\n{NOTES}:::")
    assert student_notebook(taught) == student_notebook(plain)
    assert (taught.key, word_count(taught)) == (plain.key, word_count(plain))


def test_a_prediction_becomes_a_question_and_its_reveal(read):
    _, question, reveal = pages(read(f"::: pose guess\nIt is @{{0.8 * 0.6}}.\n{NOTES}:::"))
    assert "The average" in question.body and "The product" in question.body
    assert "0.48" not in question.body and not question.code
    assert "Blurred copies" in question.notes
    assert "The product" in reveal.body and "0.48" in reveal.body
    assert "The average" not in reveal.body and "long explanation" not in reveal.body
    assert reveal.code == "loadings = [0.8, 0.6]\nsg.StarExplorer(loadings)"
    assert "Drag a loading" in reveal.notes


def test_the_guide_times_the_slides_and_lists_the_mistakes(read):
    guide = teachers_guide(read(f"::: pose guess\n{NOTES}:::\n\n::: slide End\nBye.\n{NOTES}:::"))
    assert "| 2–3 | Two tasks | question, widget | 0 | 2 |\n| 4 | End |  | 2 | 2 |" in guide
    assert "It takes 4 minutes" in guide
    assert "The average → Blurred copies are less alike." in guide


def test_the_solutions_show_the_answer_and_the_reveal(read):
    text = "".join("".join(c["source"]) for c in json.loads(solution_notebook(read("")))["cells"])
    assert "**Answer.** **B** The product" in text and "A long explanation." in text


@pytest.mark.parametrize(
    ("block", "message"),
    [
        (f"::: pose nothing\n{NOTES}", "called nothing"),
        (f"::: slide Empty\n{NOTES}", "neither text nor a widget"),
        ("::: slide Untimed\nText.\n### say\nAloud.\n", "whole minutes"),
        (f"::: slide Stray\nText.\n{NOTES}### hint\nLost.\n", "out of place"),
        (f"::: slide Late\nText.\n{NOTES}```python\nsg\n```\n", "before its first"),
        (f"::: slide Unshown\n```python\nx = 1\n```\n{NOTES}", "must end with its widget"),
        (f"::: slide Drill\n```python\nsg.Drill('vs', lesson, 'x')\n```\n{NOTES}", "no answers"),
    ],
)
def test_a_faulty_block_is_refused_with_its_line(read, block, message):
    with pytest.raises(SourceError, match=f"line 32: .*{message}"):
        read(f"{block}:::")


@pytest.mark.parametrize(
    ("block", "message"),
    [
        (f"::: slide {'Long ' * 11}\nText.\n{NOTES}", "title has more"),
        (f"::: slide Wordy\n{'so ' * 51}\n{NOTES}", "51 words"),
        ("::: slide Tall\n" + "- a\n" * 9 + NOTES, "takes 9 lines"),
        (f"::: slide Crowded\n$$a$$\n\n### widget: above\n{NOTES}", "room for 1"),
        (f"::: slide Idle\n### widget: above\n{NOTES}", "what to do with the widget"),
        (f"::: pose guess\n{NOTES}### shorter\n{'word ' * 170}\n", "question and its options"),
        (f"::: slide Alone\nText.\n{NOTES}", "::: pose guess"),
    ],
)
def test_a_slide_that_a_class_could_not_use_is_a_shortcoming(read, block, message):
    assert message in "\n".join(legibility.lecture_faults(read(f"{block}:::")))


def test_a_lesson_needs_slides(read):
    assert "0 slides; write at least 8" in legibility.lecture_faults(read(""))


def test_an_excerpt_computes_what_the_whole_lesson_does():
    cells = ["import numpy as np\nP = np.ones((2, 2))", "np.fill_diagonal(P, 3)\nk = 1\n1 / 0"]
    cells += ["k += 1\ndef f():\n    return k * P.sum()"]
    names = {}
    exec(self_contained("total = f()\ntotal", cells), names)
    assert names["total"] == 16
