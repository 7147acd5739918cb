import json
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize

import stargraphs as sg
from stargraphs.fitting.moments import REGIONS

LAVAAN = json.loads((Path(__file__).parents[1] / "reference" / "star-fits.json").read_text())


@pytest.mark.parametrize("expected", LAVAAN, ids=lambda expected: expected["file"])
def test_agrees_with_lavaan(expected):
    name = next(name for name in sg.datasets.ALL if expected["file"].startswith(name))
    fit = sg.fit_star(sg.datasets.ALL[name]())
    assert (list(fit.items), fit.heywood) == (expected["items"], ())
    for key in ("n", "df", "loadings", "standard_errors", "rmsea", "cfi", "srmr"):
        assert_allclose(getattr(fit, key), expected[key], atol=2e-5, err_msg=key)
    assert fit.chi_square == pytest.approx(expected["chi_square"], abs=1e-4)


def slow_optimum(r, rng, starts):
    """The least discrepancy over free loadings and residual variances ≥ 0, by L-BFGS-B."""
    size = len(r)

    def objective(x):
        sigma = np.outer(x[:size], x[:size]) + np.diag(x[size:])
        inverse = np.linalg.inv(sigma)
        slope = inverse - inverse @ r @ inverse
        value = np.linalg.slogdet(sigma)[1] + (inverse * r).sum()
        return value, np.append(2 * slope @ x[:size], slope.diagonal())

    bounds = [(-2, 2)] * size + [(1e-7, 2)] * size
    guesses = [*(0.9 * r), *rng.uniform(-0.9, 0.9, (starts, size))]
    least = min(
        minimize(objective, np.append(g, 1 - g * g), jac=True, bounds=bounds, tol=1e-12).fun
        for g in guesses
    )
    return least - np.linalg.slogdet(r)[1] - size


def hard_matrices(size, count, rng):
    """Small samples from none, one or two sources."""
    for _ in range(count):
        n, sources = rng.integers(size + 3, 40), rng.integers(3)
        signal = rng.normal(size=(n, sources)) @ rng.normal(size=(sources, size))
        yield np.corrcoef((signal + rng.normal(size=(n, size))).T)


@pytest.mark.parametrize("size", [3, 4, 5, 6, 9])
def test_no_slow_search_finds_a_better_admissible_fit(size):
    rng = np.random.default_rng(size)
    stack = np.array([*hard_matrices(size, 8, rng)])
    fits = sg.fit_star(stack)
    assert np.abs(fits.loadings).max() <= 1
    direct = np.linalg.slogdet(fits.implied)[1] + fits.baseline_discrepancy - size
    direct += np.linalg.solve(fits.implied, stack).trace(axis1=1, axis2=2)
    assert_allclose(fits.discrepancy, direct, atol=1e-8)
    assert (fits.discrepancy < [slow_optimum(r, rng, 1) + 1e-8 for r in stack]).all()


@pytest.mark.parametrize("size", [3, 4, 7])
def test_a_stack_gives_what_single_fits_give(size):
    stack = np.array([*hard_matrices(size, 60, np.random.default_rng(0))])
    fits = sg.fit_star(stack, n=50)
    assert 0 < fits.heywood_share < 1
    for i, r in enumerate(stack):
        fit = sg.fit_star(r, n=50)
        assert_allclose(fits.loadings[i], fit.loadings, atol=1e-5)
        assert_allclose(fits.standard_errors[i], fit.standard_errors, rtol=1e-3)
        assert fits[i].heywood == fit.heywood


@pytest.mark.parametrize("first", [0.5, 0.99, 0.99999, 1])
@pytest.mark.parametrize("size", [3, 4, 40])
def test_exact_stars_are_recovered_up_to_the_boundary(first, size):
    loadings = np.append(first, np.linspace(0.7, -0.3, size - 1))
    r = np.outer(loadings, loadings) + np.diag(1 - loadings**2)
    fit = sg.fit_star(r)
    assert_allclose(fit.loadings, loadings, atol=1e-6)
    assert fit.heywood == ("1",) * (first == 1)


def test_standard_errors_match_the_scatter_of_samples():
    star = sg.Star([0.8, 0.7, 0.6, -0.5, 0.4])
    fits = sg.fit_star(sg.sample_correlations(star.correlation, 2000, 3000), n=2000)
    assert_allclose(fits.loadings.std(axis=0), fits.standard_errors.mean(axis=0), rtol=0.05)
    assert (fits.p_value < 0.05).mean() == pytest.approx(0.05, abs=0.015)


@pytest.mark.fault
def test_a_heywood_case_shows_the_improper_and_the_admissible_solution():
    fit = sg.fit_star([0.8, 0.7, 0.4], n=100)
    assert fit.heywood == ("1",)
    assert_allclose(fit.loadings, [1, 0.8, 0.7])
    assert_allclose(
        [fit.moments.squared_loadings[0], fit.moments.residual_variances[0]], [1.4, -0.4]
    )
    assert np.isnan(fit.standard_errors[0])
    for words in ("Heywood", "1.400", "−0.400", "best admissible fit", "improper"):
        assert words in str(fit)


@pytest.mark.parametrize("triple", [(0.3, 0.3, -0.3), (0.5, 0.5, 0)])
@pytest.mark.fault
def test_no_real_loadings(triple):
    fit = sg.fit_star(triple, n=100)
    assert "No real loadings exist" in fit.explanation
    assert "Recoding cannot help" in fit._repr_html_()
    assert fit.moments.loadings is None
    assert np.isfinite(fit.loadings).all()
    assert sg.HeywoodMap(triple).figure().axes
    assert not sg.find_recoding(fit.data).possible


@pytest.mark.fault
def test_an_impossible_matrix_is_no_heywood_case():
    with pytest.raises(sg.InputError, match=r"not a possible correlation matrix.*no Heywood"):
        sg.fit_star([0.9, 0.9, 0.2])
    r = sg.Star([0.9, 0.8, 0.7]).correlation + np.tri(3, k=-1) * 1e-12
    assert_allclose(sg.fit_star(r).loadings, [0.9, 0.8, 0.7])


@pytest.mark.fault
@pytest.mark.parametrize("function", [sg.fit_star, sg.check_scale, sg.find_recoding])
def test_an_impossible_published_matrix_is_refused_with_its_items(function):
    # Seven of Burt's (1915) emotions. Every triple is possible, but the first six together are not.
    names = ["Sociality", "Sorrow", "Tenderness", "Wonder", "Disgust", "Anger", "Subjection"]
    r = np.eye(7)
    r[np.triu_indices(7, 1)] = [
        *(0.83, 0.81, 0.71, 0.54, 0.53, 0.13),
        *(0.87, 0.59, 0.58, 0.44, 0.21),
        *(0.37, 0.30, 0.12, 0.36),
        *(0.34, 0.55, -0.10),
        *(0.38, 0.08, -0.16),
    ]
    with pytest.raises(sg.InputError, match="not a possible correlation matrix") as refusal:
        function(pd.DataFrame(r + np.triu(r, 1).T, names, names))
    finding, _, remedy = str(refusal.value).partition("That is no Heywood case")
    assert [name for name in names if name in finding] == names[:6] and remedy


@pytest.mark.fault
def test_order_and_units_change_nothing():
    rows = sg.Star([0.8, -0.7, 0.6, -0.5]).sample(300, seed=3)
    order = [3, 1, 0, 2]
    fit, other = sg.fit_star(rows), sg.fit_star(rows[:, order] * [1e9, 1, 1, 1e-9])
    assert_allclose(other.loadings, fit.loadings[order], atol=1e-7)
    assert_allclose(other.standard_errors, fit.standard_errors[order], atol=1e-7)
    assert fit.loadings.sum() > 0
    check, other = sg.check_scale(rows), sg.check_scale(rows[:, order] * [1e9, 1, 1, 1e-9])
    assert other.verdict == check.verdict
    assert other.test.p_value == pytest.approx(check.test.p_value, abs=1e-6)


@pytest.mark.parametrize("function", [sg.fit_star, sg.check_scale])
@pytest.mark.parametrize(
    ("column", "named"),
    [("1.0 + 0 * a", "extra"), ("b", r"\bb\b.*extra|extra.*\bb\b"), ("a + b + c", "extra")],
)
@pytest.mark.fault
def test_constant_duplicate_and_total_columns_are_named(function, column, named):
    frame = pd.DataFrame(sg.Star([0.8, 0.7, 0.6]).sample(50, seed=0), columns=[*"abc"])
    frame["extra"] = frame.eval(column)
    with pytest.raises(sg.InputError, match=named):
        function(sg.data.from_responses(frame, frame.columns))


@pytest.mark.fault
def test_a_matrix_without_n_has_loadings_but_no_tests():
    fit = sg.fit_star(sg.datasets.marks().correlation)
    assert fit.loadings[2] == pytest.approx(0.91737, abs=1e-5)
    assert fit.standard_errors is fit.chi_square is fit.p_value is fit.rmsea is None
    assert "n=200" in str(fit)


@pytest.mark.parametrize("size", [3, 4, 6])
@pytest.mark.parametrize("r", [0, 0.49])
def test_a_lone_pair_is_not_identified(size, r):
    matrix = np.eye(size)
    matrix[0, 1] = matrix[1, 0] = r
    fit = sg.fit_star(matrix, n=100)
    assert_allclose(fit.loadings, [r**0.5] * 2 + [0] * (size - 2), atol=1e-7)
    assert "not identified" in fit.explanation
    assert np.isnan(fit.standard_errors[:2]).all()


def test_a_loading_passes_one_exactly_when_a_partial_correlation_passes_zero():
    a, b, c = np.random.default_rng(0).uniform(0.01, 0.99, (3, 5000))
    regions = np.array(REGIONS)[sg.classify_triples(a, b, c)]
    smallest = np.linalg.eigvalsh(np.moveaxis([[a**0, a, b], [a, a**0, c], [b, c, a**0]], -1, 0))
    negative = (a < b * c) | (b < a * c) | (c < a * b)
    expected = np.where(negative, "Heywood", "proper star")
    assert (regions == np.where(smallest[:, 0] > 0, expected, "not a correlation matrix")).all()


@pytest.mark.parametrize("seed", range(20))
def test_recoding_agrees_with_trying_every_one(seed):
    r = next(hard_matrices(4, 1, np.random.default_rng(seed)))
    found = sg.find_recoding(r)
    works = [s for s in product([1, -1], repeat=4) if (r * np.outer(s, s) > 0).all()]
    assert found.possible == bool(works)
    if works:
        assert len(found.recoded) == min(s.count(-1) for s in works)
        assert (found.data.correlation > 0).all()
    else:
        assert found.data.select(found.obstacle).correlation[[0, 0, 1], [1, 2, 2]].prod() < 0


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([[1, 0.5], [0.5, 1]], "two items are not identified"),
        ([np.eye(3), np.ones((3, 3))], "Matrix 1 of the stack"),
        ([np.eye(3), np.zeros((3, 3))], "Matrix 1 of the stack"),
        ([np.eye(3), np.eye(3) + np.tri(3, k=-1) / 9], "Matrix 1 .* not symmetric"),
        (np.ones((2, 3, 4)), "m × Q × Q"),
        ([0.5, np.nan, 0.2], "missing"),
    ],
)
def test_bad_input_is_named(data, message):
    with pytest.raises(sg.InputError, match=message):
        sg.fit_star(data)
