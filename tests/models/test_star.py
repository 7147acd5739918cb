"""The star's closed forms, against general linear algebra, exact fractions and simulation."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose

import stargraphs as sg


def random_star(seed, low=-0.98, zeros=0.15):
    rng = np.random.default_rng(seed)
    loadings = rng.uniform(low, 0.98, rng.integers(4, 10))
    return sg.Star(loadings * (rng.random(len(loadings)) >= zeros))


def test_the_proper_case_of_table_1():
    star = sg.Star([0.9, 0.8, 0.7])
    upper = np.triu_indices(3, 1)
    assert_allclose(star.correlation[upper], [0.72, 0.63, 0.56])
    assert_allclose(star.partial_correlation[upper], [0.5707, 0.3945, 0.1974], atol=5e-5)


@pytest.mark.parametrize("seed", range(30))
def test_closed_forms_are_the_inverses(seed):
    star = random_star(seed)
    assert_allclose(star.concentration, np.linalg.inv(star.correlation), atol=1e-10)
    assert_allclose(star.joint_concentration, np.linalg.inv(star.joint_correlation), atol=1e-9)
    equation_5 = np.diag(1 / star.residual_variances) - np.outer(star.delta, star.delta)
    assert_allclose(star.concentration, equation_5, atol=1e-10)


@pytest.mark.parametrize("seed", range(30))
def test_partial_correlation_given_any_set_is_the_correlation_of_residuals(seed):
    star, rng = random_star(seed), np.random.default_rng(seed)
    i, j, *rest = rng.permutation(len(star))
    given = [k for k in [*rest, len(star)] if rng.random() < 0.4]
    variables = np.linalg.cholesky(star.joint_correlation).T
    fit = np.linalg.lstsq(variables[:, given], variables[:, [i, j]])[0]
    a, b = (variables[:, [i, j]] - variables[:, given] @ fit).T
    expected = a @ b / np.sqrt((a @ a) * (b @ b))
    named = ["L" if k == len(star) else k for k in given]
    assert star.partial(i, j, named) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("seed", range(10))
def test_lemma_1_makes_every_partial_correlation_positive(seed):
    star = random_star(seed, low=0.05, zeros=0)
    assert sg.is_complete_m_matrix(star.concentration)
    others = range(2, len(star))
    sets = [c for size in range(len(others) + 1) for c in combinations(others, size)]
    assert all(star.partial(0, 1, c) > 0 for c in sets)


@pytest.mark.parametrize("loadings", [[0.9, 0.8, 0], [0.9, -0.8, 0.7]])
def test_a_zero_or_an_opposite_sign_spoils_the_m_matrix(loadings):
    assert not sg.is_complete_m_matrix(sg.Star(loadings).concentration)


def test_a_loading_next_to_one_keeps_its_digits():
    near = 1 - 1e-15
    exact = 1 / (1 - (Fraction(near) / 2) ** 2)
    assert sg.Star([near, 0.5]).concentration[0, 0] == pytest.approx(float(exact), rel=1e-12)


def test_samples_have_the_joint_correlations_and_repeat_with_the_seed():
    star = sg.Star([0.9, -0.6, 0.0, 0.4])
    sample = star.sample(100_000, seed=1, with_source=True)
    assert_allclose(np.cov(sample.T), star.joint_correlation, atol=0.02)
    assert (star.sample(100_000, seed=1) == sample[:, :-1]).all()


def test_a_star_is_an_immutable_value():
    loadings = np.array([0.9, 0.0])
    star = sg.Star(loadings)
    loadings[0] = 0.1
    assert {star} == {sg.Star([0.9, -0.0])}
    with pytest.raises(ValueError, match="read-only"):
        star.correlation[0, 1] = 0


@pytest.mark.parametrize(
    ("loadings", "cause"),
    [
        ([0.5, 1.2], "Item 2 has the loading 1.2"),
        ([-1, 0.5], "Item 1 has the loading -1"),
        ([0.5, float("nan")], "missing"),
        (["high"], "numbers only"),
        ([], "one number for each item"),
        ([[0.5, 0.5]], "one number for each item"),
        ([0.1] * 5001, "at most 5,000"),
    ],
)
def test_bad_loadings_are_refused_with_the_cause(loadings, cause):
    with pytest.raises(sg.InputError, match=cause):
        sg.Star(loadings)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda star: star.partial(0, 1, [1]), "twice"),
        (lambda star: star.partial(0, 3), "no row 3"),
        (lambda star: star.partial(0, 1, [True]), "no row True"),
        (lambda star: star.sample(2.5), "whole number"),
        (lambda star: star.sample(10**12), "whole number from 1 to"),
    ],
)
def test_bad_questions_are_refused_with_the_cause(call, cause):
    with pytest.raises(sg.InputError, match=cause):
        call(sg.Star([0.9, 0.8, 0.7]))
