"""The Data value, arrays, and the built-in data sets."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

from stargraphs import InputError
from stargraphs.cli.check import as_option
from stargraphs.data import DataError, as_data, datasets, from_counts, from_matrix, from_responses
from tests.data.surveys import survey


def triple(a, b, c):
    return np.array([[1, a, b], [a, 1, c], [b, c, 1]])


@pytest.mark.parametrize(
    ("load", "n", "correlations"),
    [
        (datasets.depression, 1008, [0.6156, 0.5304, 0.5703, 0.5685, 0.5624, 0.6027]),
        (datasets.fights, 538, [-0.1193, -0.2787, 0.0563, 0.0609, 0.1227, 0.1512]),
        (datasets.table_1, None, [0.72, 0.63, 0.56]),
    ],
)
def test_the_papers_correlations(load, n, correlations):
    data = load()
    assert data.n == n
    pairs = np.triu_indices(len(data.items), 1)
    np.testing.assert_allclose(data.correlation[pairs], correlations, atol=5e-5)


@pytest.mark.parametrize(
    ("load", "shares"),
    [
        (datasets.depression, [0.351, 0.276, 0.242, 0.330]),
        (datasets.fights, [0.500, 0.465, 0.361, 0.243]),
        (datasets.lsat6, [0.924, 0.709, 0.553, 0.763, 0.870]),
        (datasets.lsat7, [0.828, 0.658, 0.772, 0.606, 0.843]),
        (datasets.lienert, [37 / 65, 34 / 65, 42 / 65]),
    ],
)
def test_shares_of_yes(load, shares):
    data = load()
    np.testing.assert_allclose(data.counts @ data.responses / data.n, shares, atol=6e-4)


@pytest.mark.parametrize("load", datasets.ALL.values())
def test_every_data_set_has_its_credit(load):
    data = load()
    assert data.title and data.credit in repr(data) and len(data.credit) > 20


def test_built_in_data_and_arrays_do_not_load_pandas():
    code = (
        "import sys, stargraphs as sg; [load() for load in sg.datasets.ALL.values()];"
        "sg.as_data([[1, .5], [.5, 1]]); print({'pandas', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_an_impossible_matrix_names_just_the_items_involved():
    matrix = np.eye(6)
    matrix[np.ix_([1, 3, 4], [1, 3, 4])] = triple(0.9, 0.9, 0.2)
    with pytest.raises(DataError, match="not a possible correlation matrix") as caught:
        from_matrix(matrix, ["u", "sleep", "v", "mood", "work", "w"])
    assert "of mood and work must lie between 0.62 and 1" in caught.value.cause
    assert "no Heywood case" in caught.value.cause
    matrix = np.eye(6)
    matrix[1:5, 1:5] = 1.4 * np.eye(4) - 0.4
    with pytest.raises(DataError, match="among 2, 3, 4 and 5,"):
        as_data(matrix)


@pytest.mark.parametrize("r", [(0.8, 0.7, 0.4), (0.3, 0.3, -0.3), (0.5, 0.5, 0)])
def test_a_heywood_case_is_a_possible_matrix(r):
    np.testing.assert_array_equal(as_data(triple(*r)).correlation, triple(*r))


def test_only_rounding_error_may_be_asymmetric():
    bump = np.eye(3, k=2)
    correlation = as_data(triple(0.5, 0.4, 0.3) + 1e-12 * bump).correlation
    np.testing.assert_array_equal(correlation, correlation.T)
    with pytest.raises(DataError, match="not symmetric: for 1 and 3"):
        as_data(triple(0.5, 0.4, 0.3) + 1e-3 * bump)


@pytest.mark.parametrize("factor", [1e9, 1e-9, 1e200, 1e-200])
def test_order_and_units_of_columns_do_not_matter(factor):
    rows, order = survey(None).to_numpy(), [3, 0, 4, 1, 2]
    data = as_data((rows * [factor, 1, 1, 1, 1])[:, order])
    np.testing.assert_allclose(data.correlation, np.corrcoef(rows[:, order].T), atol=1e-12)


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        (lambda frame: 0.1, "same answer to extra"),
        (lambda frame: frame.q2, "q2 and extra have a correlation of 1"),
        (
            lambda frame: frame.q1 + frame.q2 + frame.q4,
            "extra is determined exactly by q1, q2 and q4",
        ),
    ],
)
def test_redundant_columns_are_named(extra, cause):
    frame = survey().assign(extra=extra)
    with pytest.raises(DataError, match=cause) as caught:
        from_responses(frame.to_numpy(), frame.columns)
    assert caught.value.phrase(as_option).endswith("--items q1 q2 q3 q4 q5.")


def test_counts_stand_for_their_rows():
    table = datasets.stouffer_toby()
    rows = as_data(np.repeat(table.responses, table.counts, axis=0) * 2 - 1)
    assert (rows.n, rows.is_binary, rows.coding[0].levels) == (216, True, ("-1", "1"))
    np.testing.assert_allclose(rows.covariance, table.covariance)
    np.testing.assert_allclose(rows.covariance, np.cov(rows.responses.T))


def test_select_and_recode_agree_with_starting_afresh():
    frame = survey()
    data = from_responses(frame, frame.columns).recode(["q2", 3]).select(["q4", "q1", "q2"])
    changed = frame.assign(q2=6 - frame.q2, q4=6 - frame.q4)[["q4", "q1", "q2"]]
    np.testing.assert_array_equal(data.responses, changed)
    np.testing.assert_allclose(data.covariance, changed.cov())
    assert [coding.recoded for coding in data.recode("q2").coding] == [True, False, False]
    with pytest.raises(InputError, match="no item 'q3'"):
        data.select(["q1", "q3"])


def test_data_cannot_change_and_leave_their_source_alone():
    rows = np.array(survey(2), float, order="F")
    data = as_data(rows)
    assert rows.min() == 1 and rows.flags.writeable
    for array in data.correlation, data.responses, data.counts:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_a_matrix_without_n_says_how_to_give_it():
    data = as_data(triple(0.5, 0.4, 0.3))
    assert data.n is None and "give it as n" in repr(data)
    assert as_data(data, n=50).n == 50


@pytest.mark.parametrize("n", [0, -4, 2, 10.5, "many", float("nan"), float("inf"), True])
def test_an_unusable_n(n):
    with pytest.raises(InputError):
        as_data(triple(0.5, 0.4, 0.3), n=n)


@pytest.mark.parametrize(
    "source", [None, 3, [], [[]], [1, 2, 3], [[1, 2], [3]], [["secret", 1]], [[1, np.nan]] * 3]
)
def test_an_unusable_array(source):
    with pytest.raises(InputError) as caught:
        as_data(source)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("counts", [[1, 2, 3], [1, 2, 3, -4], [0.1, 0.2, 0.3, 0.4], [0] * 4])
def test_unusable_counts(counts):
    with pytest.raises(InputError):
        from_counts(counts)


def test_names_stay_text_on_the_page():
    html = from_matrix(np.eye(2), ["<b>x</b>", "$a_1$"])._repr_html_()
    assert "<b>" not in html and "$a_1$" not in html


def test_an_error_keeps_its_argument_when_pickled():
    error = pickle.loads(pickle.dumps(DataError("A {cause}.", "Add {}.", "items", ["a b", ...])))
    assert str(error) == "A {cause}. Add items=['a b', ...]."
    assert error.phrase(as_option) == "A {cause}. Add --items 'a b' ...."


def test_an_array_loses_only_its_incomplete_rows():
    rows = np.random.default_rng(0).normal(size=(30, 3))
    data = as_data(np.vstack([rows, [1, np.nan, 2]]))
    assert (data.n, data.incomplete) == (30, 1)
    np.testing.assert_allclose(data.correlation, np.corrcoef(rows.T))
