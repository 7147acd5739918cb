from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal, norm

import stargraphs as sg
from stargraphs.models.binary_tables import all_patterns

TABLES = np.random.default_rng(1).integers(1, 60, (25, 2, 2))


@pytest.mark.parametrize("table", TABLES)
def test_the_three_forms_of_phi_are_pearsons_correlation(table):
    pair = sg.BinaryPair(table)
    rows = np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], table.ravel(), axis=0)
    forms = [pair.phi, pair.phi_from_covariance, pair.phi_from_determinant]
    assert_allclose(forms, np.corrcoef(rows.T)[0, 1], atol=1e-12)
    assert np.sign(pair.phi) == np.sign(np.log(pair.odds_ratio))
    assert_allclose(sg.BinaryPair.from_phi(*pair.margins, pair.phi).table, pair.probabilities)


@pytest.mark.parametrize("table", TABLES[:8])
def test_phi_reaches_its_bounds_at_a_zero_cell(table):
    pair = sg.BinaryPair(table)
    for bound in pair.phi_bounds:
        assert sg.BinaryPair.from_phi(*pair.margins, bound).zero_cells
        with pytest.raises(sg.InputError, match="phi lies between"):
            sg.BinaryPair.from_phi(*pair.margins, bound * 1.001)


def test_rescaling_a_margin_keeps_the_odds_ratio_and_moves_phi():
    pair = sg.BinaryPair([[40, 10], [20, 30]])
    other = pair.rescaled(rows=(1, 9), columns=(5, 1))
    assert other.odds_ratio == pytest.approx(6)
    assert abs(other.phi - pair.phi) > 0.05
    assert pair.relative_risk == pytest.approx((30 / 40) / (20 / 60))


@pytest.mark.parametrize("rho", [-0.95, -0.3, 0, 0.5, 0.99])
@pytest.mark.parametrize("cuts", [(0, 0), (0.4, -0.1), (-0.6, -0.5)])
def test_the_tetrachoric_correlation_undoes_cutting(rho, cuts):
    neither = multivariate_normal(cov=[[1, rho], [rho, 1]]).cdf(cuts)
    a, b = norm.cdf(cuts)
    table = [[neither, a - neither], [b - neither, 1 - a - b + neither]]
    assert sg.BinaryPair(table).tetrachoric == pytest.approx(rho, abs=1e-4)


def test_a_matrix_of_tetrachorics_is_that_of_each_pair():
    low, high = np.linspace(0.02, 0.5, 25), np.linspace(0.99, 0.1, 25)
    pairs = sg.binary_pairs(sg.BinaryStar(0.3, low, high).sample(40, seed=0))
    singly = [pair.tetrachoric for pair in pairs.pairs.values()]
    assert pairs.with_zero_cells
    assert pairs.tetrachoric[np.triu_indices(25, 1)] == pytest.approx(singly, abs=1e-10)


def test_a_zero_cell_is_flagged_and_gives_limits():
    pair = sg.BinaryPair([[10, 5], [0, 7]])
    assert pair.zero_cells == ((1, 0),)
    assert (pair.odds_ratio, pair.relative_risk, pair.tetrachoric) == (np.inf, np.inf, 1)
    assert pair.phi == pytest.approx(pair.phi_bounds[1])
    table = sg.BinaryTable([10, 0, 5, 7])
    assert table.zero_cells == ((1, 0),)
    assert table.interaction(0, 1) == pytest.approx(np.log(10.5 * 7.5 / (0.5 * 5.5)) / 4)


def test_log_linear_terms_are_the_regression_on_effect_codes():
    counts = np.random.default_rng(2).integers(1, 99, 16)
    table, codes = sg.BinaryTable(counts), 2 * all_patterns(4) - 1
    terms = [term for size in range(5) for term in combinations(range(4), size)]
    design = np.column_stack([codes[:, list(term)].prod(axis=1) for term in terms])
    assert_allclose([table.interaction(*t) for t in terms], np.linalg.solve(design, np.log(counts)))
    assert_allclose(np.linalg.inv(design.T * counts @ design).diagonal(), table.standard_error**2)


@pytest.mark.parametrize("seed", range(10))
def test_proposition_2_is_exact(seed):
    rng = np.random.default_rng(seed)
    star = sg.BinaryStar(rng.uniform(0.1, 0.9), *rng.random((2, 5)))
    assert_allclose(star.table.correlation, star.correlation, atol=1e-12)
    assert sg.is_tetrad_matrix(star.table.correlation)
    assert_allclose(star.loadings, [star.with_source(i).phi for i in range(5)])
    assert_allclose(star.pair(3, 1).table, star.table.pair(3, 1).table)


def test_equation_7_is_an_approximation_for_weak_dependences():
    def ratios(gaps):
        alpha = sg.BinaryStar(0.5, 0.5 - gaps / 2, 0.5 + gaps / 2).interactions
        return alpha[0, 2:] / alpha[1, 2:]

    gaps = np.array([0.9, 0.7, 0.5, 0.3])
    assert_allclose(ratios(gaps), [2.916, 2.613], atol=5e-4)
    assert_allclose(ratios(gaps / 100), 9 / 7, atol=1e-3)


def test_samples_follow_the_star():
    star = sg.BinaryStar(0.3, [0.1, 0.2, 0.6], [0.8, 0.9, 0.1])
    assert_allclose(sg.binary_table(star.sample(40_000, 0)).flat / 4e4, star.table.flat, atol=0.01)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: sg.BinaryPair([[1, 2], [0, 0]]), "A is always 0"),
        (lambda: sg.BinaryPair([[1, -2], [3, 4]]), "none negative"),
        (lambda: sg.BinaryPair([1, 2, 3]), "2 × 2"),
        (lambda: sg.phi_bounds(0, 0.5), "between 0 and 1"),
        (lambda: sg.BinaryTable([1, 2, 3]), r"2\^Q cells"),
        (lambda: sg.BinaryTable([0.1, 0.2, 0.3, 0.4]).studentised(0, 1), "whole counts"),
        (lambda: sg.BinaryStar(1, [0.1], [0.9]), "between 0 and 1"),
        (lambda: sg.BinaryStar(0.5, [0.1, 0.2], [0.9]), "one length"),
        (lambda: sg.BinaryStar(0.5, [0.1, 1], [0.9, 1]), "Item 2 is always 1"),
        (lambda: sg.BinaryStar(0.5, [0.1] * 40, [0.9] * 40).table, "at most 16"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(sg.InputError, match=message):
        make()
