import io
import json
import os
import re
import shlex
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from stargraphs.cli import check as command
from stargraphs.cli import main
from stargraphs.data.reading.options import Settings
from tests.data.surveys import changed, csv, labelled, survey, with_background

INPUTS = Path(__file__).parents[1] / "data" / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_bytes())
CLEAN, SQUARE = INPUTS / "survey" / "clean.csv", INPUTS / "matrix" / "square.csv"
WARMTH = ["cold", "tepid", "hot"]


@pytest.fixture
def check(capsys):
    def run(*words):
        status = main(["check", *map(str, words)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def saved(tmp_path):
    def save(text, name="data.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def record(check, *words):
    status, out, err = check(*words, "--json")
    assert status == 0, err
    return json.loads(out, parse_constant=pytest.fail)


def two_sources(size=8):
    return pd.concat([survey(n=300, size=size // 2, seed=s) for s in (1, 2)], axis=1).set_axis(
        [f"q{i}" for i in range(1, size + 1)], axis=1
    )


@pytest.mark.parametrize("kind", ["survey", "matrix"])
def test_every_sample_gives_the_expected_answer(check, kind):
    paths = list((INPUTS / kind).iterdir())
    assert paths
    for path in paths:
        found = record(check, path)
        assert found["n"] == EXPECTED[kind]["n"], path
        np.testing.assert_allclose(found["correlation"], EXPECTED[kind]["correlation"], atol=1e-6)


def test_the_parts_come_in_order(check, saved):
    status, out, err = check(saved(csv(with_background(two_sources()))))
    parts = ["Responses: 8 items, n = 300", "Left out", "Verdict: ruled out", "✗", "Loading"]
    parts += ["Residual correlations", "What to look at", "Subsets that pass as a star", "Caution"]
    places = [out.index(part) for part in parts]
    assert (status, err, places) == (0, "", sorted(places))
    assert "use --items" in out
    assert "secret" not in out


def test_a_scale_that_passes_is_not_searched(check, saved):
    out = check(saved(csv(survey())))[1]
    assert "Verdict: fits" in out
    assert "What to look at" not in out


def test_many_items_fit_a_terminal(check, saved):
    frame = two_sources(30).add_prefix("How far does this statement apply to you? Number ")
    out = check(saved(csv(frame)))[1]
    assert "pairs with the largest residual" in out
    assert max(map(len, out.splitlines())) <= 90


def test_a_matrix_without_n_asks_for_the_flag(check):
    out = " ".join(check(SQUARE)[1].split())
    assert "--n 200" in out
    assert "n=" not in out
    assert record(check, SQUARE)["test"] is None
    assert record(check, SQUARE, "--n", 200)["fit"]["df"] == 2


def test_every_argument_of_read_has_a_flag():
    parser = ArgumentParser()
    command.configure(parser)
    for name in ["items", "n", "missing", *Settings.__annotations__]:
        assert f"--{name} " in parser.format_help()


@pytest.mark.parametrize("code", [99, -9, "Don't know"])
@pytest.mark.skipif(os.name == "nt", reason="The advice is split as a POSIX shell would.")
def test_a_refusal_names_the_flag_that_settles_it(check, saved, code):
    path = saved(csv(changed(survey(), "q2", [3], code)))
    status, out, err = check(path, "--json")
    assert (status, out, err.count("\n")) == (1, "", 1)
    advice = re.search(r"(--missing [^.,]+)", err)[1]
    assert record(check, path, *shlex.split(advice))["n"] == 79


def test_missing_codes_in_a_list_or_none_at_all(check, saved):
    path = saved(csv(changed(changed(survey(None), "q2", [3], 998), "q3", [4], 999)))
    assert record(check, path, "--missing", "998,999")["n"] == 78
    assert record(check, path, "--missing", 998, "--missing", 999)["n"] == 78
    assert record(check, path, "--missing")["n"] == 80
    path = saved(csv(changed(changed(survey(), "q2", [3], -9), "q3", [4], -1)))
    assert record(check, path, "--missing", "-9,-1")["n"] == 78


def test_levels_for_all_items_and_for_one(check, saved):
    frame = survey(points=3)
    path = saved(csv(labelled(frame, WARMTH)))
    assert "--levels" in check(path)[2]
    for words in WARMTH, [",".join(WARMTH)]:
        found = record(check, path, "--levels", *words)
        np.testing.assert_allclose(found["correlation"], frame.corr())
    found = record(check, path, "--levels", *WARMTH, "--levels-of", "q2", *WARMTH[::-1])
    assert found["recoded"] == ["q2"]


def test_flags_for_the_form_of_the_file(check, saved, tmp_path):
    frame = survey(None).rename(columns={"q1": "сон"})
    path = saved(csv(frame, sep="\t", decimal=","), encoding="cp1251")
    words = "--separator tab --decimal , --encoding cp1251 --items сон q2 q3"
    assert record(check, path, *words.split())["items"] == ["сон", "q2", "q3"]
    with pd.ExcelWriter(tmp_path / "waves.xlsx") as book:
        survey(n=50).to_excel(book, sheet_name="First wave", index=False)
        survey(n=60).to_excel(book, sheet_name="Second", index=False)
    assert re.search("--sheet .First wave.", check(tmp_path / "waves.xlsx")[2])
    assert record(check, tmp_path / "waves.xlsx", "--sheet", "Second")["n"] == 60


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([INPUTS / "unusable" / "impossible-matrix.csv"], "sleep"),
        ([INPUTS / "absent.csv"], "does not exist"),
        ([INPUTS], "folder"),
        ([CLEAN, "--items", "clam"], "calm"),
        ([CLEAN, "--encoding", "nonsense"], "nonsense"),
        ([CLEAN, "--separator", "x"], "--separator"),
        ([CLEAN, "--levels", "low"], "--levels"),
        ([CLEAN, "--bootstrap", 5], "--bootstrap"),
        ([CLEAN, "--report", CLEAN], "not an earlier report"),
        ([SQUARE, "--n", 2], "2"),
    ],
)
def test_unusable_input_gets_one_message(check, words, cause):
    status, out, err = check(*words)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_json_is_alone_on_stdout_beside_a_report(check, tmp_path):
    out = tmp_path / "out.html"
    status, text, err = check(CLEAN, "--json", "--report", out, "--title", "Mood")
    assert (status, json.loads(text)["version"]) == (0, 1)
    assert str(out) in err
    page = out.read_text("utf-8")
    assert "<h1>Mood</h1>" in page
    assert str(INPUTS.parent) not in page + text


def test_the_bootstrap_follows_its_seed(check):
    a, b, c = (record(check, CLEAN, "--bootstrap", 200, "--seed", s) for s in (1, 1, 2))
    assert a == b != c


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_a_narrow_encoding_keeps_signs_and_names(saved, monkeypatch, encoding):
    path = saved(csv(two_sources().rename(columns={"q1": "睡\x1b[31m"})))
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    assert main(["check", str(path), "--items", "*"]) == 0
    out = sys.stdout.buffer.getvalue().decode(encoding)
    assert all(part in out for part in ("adjusted chi", " -0.", "x The exact test", "\\u7761"))
    assert "\x1b" not in out


def test_a_closed_pipe_is_no_error_and_text_needs_no_figures():
    reader, writer = os.pipe()
    os.close(reader)
    code = (
        f"import sys; from stargraphs.cli import main; status = main(['check', {str(CLEAN)!r}]);"
        "sys.exit(status or {'matplotlib', 'ipywidgets'} & set(sys.modules) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", code], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_averages_beneath_a_moodle_export_are_no_respondent(check, saved):
    frame = survey(points=2, first=0)
    frame.insert(0, "Last name", [f"secret{i}" for i in range(len(frame))])
    path = saved(csv(frame) + "Group average,.4,.5,.4,.6,.5\nOverall average,.5,.5,.4,.6,.5\n")
    found = record(check, path)
    assert (found["n"], found["coding"][0]["kind"]) == (80, "binary")
