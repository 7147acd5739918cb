"""Faults that users of similar tools have met, through `read` and through the command."""

import json

import numpy as np
import pytest

import stargraphs as sg
from stargraphs.cli import main
from tests.data.surveys import csv, labelled, survey

pytestmark = pytest.mark.fault


@pytest.fixture
def check(tmp_path, capsys):
    """The command on a file of this text: its status, its output and its message."""

    def run(text, *flags):
        (tmp_path / "a.csv").write_text(text, encoding="utf-8")
        status = main(["check", str(tmp_path / "a.csv"), *flags])
        return status, *(" ".join(part.split()) for part in capsys.readouterr())

    return run


def matrix(ab, ac, bc, ba=None):
    return f",a,b,c,d\na,1,{ab},{ac},.1\nb,{ba or ab},1,{bc},.1\nc,{ac},{bc},1,.1\nd,.1,.1,.1,1\n"


def test_an_impossible_matrix_names_its_items_and_is_no_heywood_case(check):
    with pytest.raises(sg.DataError) as caught:
        sg.read_text(matrix(0.9, 0.9, 0.2))
    status, out, message = check(matrix(0.9, 0.9, 0.2), "--n", "200")
    assert (status, out) == (1, "")
    for said in str(caught.value), message:
        assert "not a possible correlation matrix: when a correlates 0.9 with b" in said
        assert "b and c must lie between 0.62 and 1" in said
        assert "no Heywood case" in said
    status, out, _ = check(matrix(0.8, 0.7, 0.4), "--n", "200", "--json")
    assert (status, json.loads(out)["fit"]["heywood"]) == (0, ["a"])


def test_only_rounding_error_may_be_asymmetric(check):
    data = sg.read_text(matrix(0.5, 0.4, 0.3, ba=0.5 + 1e-12))
    assert data.correlation[0, 1] == data.correlation[1, 0] == pytest.approx(0.5)
    assert check(matrix(0.5, 0.4, 0.3, ba=0.5 + 1e-12))[0] == 0
    assert "not symmetric" in check(matrix(0.5, 0.4, 0.3, ba=0.51))[2]


@pytest.mark.parametrize(
    ("extra", "cause"),
    [(lambda f: 3, "constant"), (lambda f: f.sum(axis=1), "total"), (lambda f: f.q2, "duplicate")],
)
def test_a_redundant_column_is_named_and_enters_no_number(check, extra, cause):
    text = csv(survey().assign(extra=extra))
    status, out, message = check(text, "--items", "*")
    assert (status, out) == (1, "")
    assert "extra" in message and cause in message
    with pytest.raises(sg.DataError, match=cause):
        sg.read_text(text, items="*")
    if cause == "duplicate":
        assert "q2 and extra" in check(text)[2]
    else:
        assert f"Left out: extra ({cause}" in check(text)[1]
        np.testing.assert_allclose(sg.read_text(text).correlation, survey().corr())


def test_a_matrix_without_n_has_loadings_but_no_tests(check):
    text = matrix(0.5, 0.4, 0.3)
    assert "give it as n" in repr(sg.read_text(text))
    assert "--n 200" in check(text)[1]
    without, given = (json.loads(check(text, "--json", *n)[1]) for n in ([], ["--n", "200"]))
    assert without["fit"]["loadings"] == pytest.approx(given["fit"]["loadings"])
    assert without["test"] is without["fit"]["p_value"] is without["fit"]["standard_errors"] is None
    assert 0 < given["test"]["p_value"] < 1


@pytest.mark.parametrize("labels", [(1, 2), (-1, 1), ("no", "yes")])
def test_every_coding_gives_the_same_fit_and_is_shown(check, labels):
    frame, shown = survey(2, 200), f"{labels[0]} → 0, {labels[1]} → 1"
    text = csv(labelled(frame, labels))
    assert shown in repr(sg.read_text(text))
    assert shown in check(text)[1]
    coded, plain = (json.loads(check(each, "--json")[1]) for each in (text, csv(frame - 1)))
    assert (coded["fit"], coded["classes"]) == (plain["fit"], plain["classes"])
