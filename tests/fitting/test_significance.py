import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import stargraphs as sg
from stargraphs.fitting.robust import chi_square_scaling, variance_inflation
from stargraphs.fitting.thresholds import cut_star_correlation

DEPRESSION = sg.datasets.depression()
ROWS = np.repeat(DEPRESSION.responses, DEPRESSION.counts, axis=0)


@pytest.mark.fault
def test_a_partial_correlation_loses_a_degree_of_freedom_for_each_variable_given():
    test = sg.partial_correlation_test(0.5, n=12, given=3)
    assert (test.df, round(test.p_value, 3)) == (7, 0.170)
    with pytest.raises(sg.InputError, match="at least 6"):
        sg.partial_correlation_test(0.5, n=5, given=3)


def test_gaussian_errors_of_tetrads_match_their_scatter():
    r = sg.datasets.anger().correlation
    samples = sg.sample_correlations(r, 1000, 1500)
    scatter = np.std([[t.difference for t in sg.tetrads(sample)] for sample in samples], axis=0)
    assert_allclose(sg.tetrad_tests(r, n=1000).standard_errors, scatter, rtol=0.06)


def test_robust_errors_of_tetrads_match_the_bootstrap():
    bootstrap = sg.bootstrap_tetrads(DEPRESSION, replicates=3000)
    tests = sg.tetrad_tests(DEPRESSION)
    assert_allclose(tests.standard_errors, bootstrap.tetrads.std(axis=0), rtol=0.05)
    assert_allclose(tests.differences, [t.difference for t in sg.tetrads(DEPRESSION.correlation)])
    mean = DEPRESSION.n * bootstrap.discrepancies.mean() / 2
    assert chi_square_scaling(bootstrap.fit) == pytest.approx(mean, rel=0.08)
    assert bootstrap.p_value < 0.01


def test_elliptical_tails_inflate_every_variance_by_their_kurtosis():
    rng = np.random.default_rng(0)
    scale = rng.choice([1.0, 3.0], (60_000, 1))
    data = sg.data.from_responses(sg.Star([0.8, 0.7, 0.6, 0.5, 0.4]).sample(60_000, rng) * scale)
    expected = np.mean(scale**4) / np.mean(scale**2) ** 2
    assert chi_square_scaling(sg.fit_star(data)) == pytest.approx(expected, rel=0.04)
    for partial in (False, True):
        assert_allclose(variance_inflation(data, partial), expected, rtol=0.08)


def test_the_cut_star_explains_what_the_linear_star_cannot():
    items = sg.Star([0.9, 0.9, 0.85, 0.85, 0.8]).sample(100_000, seed=0)
    rows = np.column_stack([items[:, :3] > [-1.2, 1.2, 1], (items[:, 3] + 1).round().clip(-1, 1)])
    fit = sg.fit_star(np.column_stack([rows, items[:, 4]]))
    assert np.abs(fit.residuals).max() > 0.08
    assert_allclose(cut_star_correlation(fit), fit.correlation, atol=0.008)


def test_the_bootstrap_is_reproducible_in_steps_whatever_the_order_of_rows():
    steps = list(sg.bootstrap_steps(DEPRESSION, replicates=250, seed=4))
    shuffled = np.random.default_rng(0).permutation(ROWS)
    assert [step.done for step in steps] == [100, 200, 250]
    assert_array_equal(steps[0].tetrads, steps[-1].tetrads[:100])
    again = sg.bootstrap_tetrads(shuffled, replicates=250, seed=4)
    assert_allclose(again.tetrads, steps[-1].tetrads, atol=1e-12)
    assert again.p_value == steps[-1].p_value


def test_the_bootstrap_of_a_matrix_is_gaussian():
    marks = sg.datasets.marks()
    expected = sg.tetrad_tests(marks).overall.p_value
    assert sg.bootstrap_tetrads(marks, replicates=2000).p_value == pytest.approx(expected, abs=0.03)


def test_samples_with_a_constant_item_are_counted_and_left_out():
    rows = sg.BinaryStar(0.5, [0.2] * 4, [0.8] * 4).sample(30, seed=1)
    rows[:, 0] = np.arange(30) == 0
    bootstrap = sg.bootstrap_tetrads(rows, replicates=200)
    assert 50 < bootstrap.unusable < 100
    assert "left out" in str(bootstrap)


def test_a_step_may_have_no_usable_sample():
    rows = sg.Star([0.7] * 6).sample(7, seed=0)
    bootstrap = sg.bootstrap_tetrads(rows, replicates=3)
    assert (bootstrap.unusable, bootstrap.p_value) == (3, 1)
    assert np.isnan(bootstrap.intervals).all()


def test_limits_are_stated_at_once():
    many = sg.Star([0.6] * 13).correlation
    with pytest.raises(sg.InputError, match="at most 12"):
        sg.tetrad_tests(many, n=100)
    assert sg.bootstrap_tetrads(many, n=100, replicates=20).tetrads.shape == (20, 0)
    with pytest.raises(sg.InputError, match="give it as n"):
        sg.bootstrap_steps(many)
    with pytest.raises(sg.InputError, match="four items"):
        sg.bootstrap_steps(DEPRESSION.select([0, 1, 2]))
