"""What every lesson must satisfy. A new source in course/lessons is tested without more ado."""

import functools
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from course import build
from course.authoring.source import read_source
from course.authoring.standard import shortcomings
from stargraphs.exercises.code import defined_by
from stargraphs.exercises.key import lesson_names, load_key
from stargraphs.exercises.workbook import Workbook

read_once = functools.cache(read_source)
WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.fixture(params=build.source_paths(), ids=lambda path: path.stem)
def source(request):
    return read_once(request.param)


def test_no_notebook_or_key_is_without_a_source():
    names = [path.stem for path in build.source_paths()]
    assert sorted(path.stem for path in (build.ROOT / "lessons").glob("*.ipynb")) == names
    assert lesson_names() == names


def test_one_lesson_is_built_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "ROOT", tmp_path)
    assert build.main(["--check", "01"]) == 1
    assert not list(tmp_path.rglob("*.*"))
    assert build.main(["01"]) == 0
    assert [path.stem for path in tmp_path.rglob("*.*")] == ["01-one-source-many-items"] * 5


def test_the_built_files_are_current(source):
    for path, text in build.products(source).items():
        assert path.read_text("utf-8") == text, f"Run python -m course.build {source.name}"
    assert load_key(source.name) == source.key


def test_the_lesson_meets_the_standard(source):
    assert shortcomings(source) == []


def attempts(exercise):
    """The right response, and each listed wrong one with the reply that it should get."""
    if exercise.form == "code":
        right, *wrong = (
            defined_by(each.answer, exercise.target) for each in [exercise, *exercise.mistakes]
        )
        return right, zip(wrong, [m.reply for m in exercise.mistakes], strict=True)
    if exercise.form == "number":
        return str(exercise.answer), [(str(m.answer), m.reply) for m in exercise.mistakes]
    options = dict(enumerate(exercise.options))
    right = {index for index, option in options.items() if option.right}
    if exercise.form == "choice":
        return right, [({i}, option.reply) for i, option in options.items() if i not in right]
    return right, [(right ^ {i}, option.reply) for i, option in options.items() if right ^ {i}]


def test_model_answers_pass_and_each_mistake_gets_its_own_reply(source, tmp_path):
    book = Workbook(source.key, tmp_path)
    for exercise in (e for e in source.key.exercises if e.form != "drill"):
        submit = book.check if exercise.form == "code" else book.answer
        right, wrong = attempts(exercise)
        for response, reply in wrong:
            verdict = submit(exercise.name, response)
            assert (verdict.right, verdict.reply) == (False, reply), exercise.name
            if exercise.is_prediction:
                book.start_again()
        assert submit(exercise.name, right).right, exercise.name
        assert book.standing(exercise.name).done


@pytest.mark.fault
def test_the_lesson_runs_unanswered_and_then_with_the_model_code(source, tmp_path):
    notebook = nbformat.read(build.ROOT / "lessons" / f"{source.name}.ipynb", 4)
    as_handed_out = list(notebook.cells)
    later = ["assert not any(s.done for s in lesson.workbook.standings()), 'a starter passes'"]
    for exercise in source.key.exercises:
        name = repr(exercise.name)
        if exercise.form == "code":
            later.append(f"{exercise.answer}\nlesson.check({name}, {exercise.target})")
            later.append(f"assert lesson.workbook.standing({name}).done")
    notebook.cells.append(nbformat.v4.new_code_cell("\n".join(later)))
    NotebookClient(notebook, timeout=120, store_widget_state=False).execute(cwd=str(tmp_path))

    outputs = {cell.id: cell.get("outputs", []) for cell in as_handed_out}
    warnings = [o.text for each in outputs.values() for o in each if o.get("name") == "stderr"]
    assert warnings == []
    for exercise in (e for e in source.key.exercises if e.form != "code"):
        card, paper, *others = outputs[f"exercise-{exercise.name}"[:64]]
        assert WIDGET in card.data
        assert exercise.on_paper() in paper.data["text/markdown"]
        for output in others:
            assert output.get("data", {}).get("text/plain") == "", "a reveal shows early"


def test_the_solutions_run_pass_their_checks_and_leave_no_answers(source, tmp_path):
    notebook = nbformat.read(build.ROOT / "course/solutions" / f"{source.name}.ipynb", 4)
    script = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    script += [
        f"assert lesson.workbook.standing({exercise.name!r}).done"
        for exercise in source.key.exercises
        if exercise.form == "code"
    ]
    # The lesson's own cells are tried in a kernel above, so plain Python will do here.
    command = [sys.executable, "-c", "\n".join(script)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr.decode()
    assert not list(tmp_path.rglob("*.jsonl"))
