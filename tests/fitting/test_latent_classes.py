import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import stargraphs as sg
from stargraphs.fitting.two_classes import climb

POLCA = json.loads((Path(__file__).parents[1] / "reference" / "latent-class-fits.json").read_text())
TOBY = sg.datasets.stouffer_toby()
ROWS = np.repeat(TOBY.responses, TOBY.counts, axis=0)


@pytest.mark.parametrize("expected", POLCA, ids=lambda expected: expected["file"])
def test_agrees_with_polca(expected):
    classes = sg.fit_latent_classes(sg.datasets.ALL[expected["file"].removesuffix(".csv")]())
    for key in ("log_likelihood", "g_square", "df", "sizes", "probabilities"):
        assert_allclose(getattr(classes, key), expected[key], atol=2e-4, rtol=0, err_msg=key)
    assert classes.converged
    assert not classes.boundary


@pytest.mark.fault
def test_two_three_and_four_items():
    with pytest.raises(sg.InputError, match="Not identified"):
        sg.fit_latent_classes(TOBY.select([0, 1]))
    three, four = sg.fit_latent_classes(TOBY.select([0, 1, 2])), sg.fit_latent_classes(TOBY)
    assert (three.df, three.p_value) == (0, None)
    assert "no test possible" in str(three)
    assert "on 6 df, p = 0.843" in str(four)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.fault
def test_seeds_and_the_order_of_rows_change_nothing(seed):
    classes = sg.fit_latent_classes(np.random.default_rng(seed).permutation(ROWS), seed=seed)
    assert_allclose(classes.probabilities, sg.fit_latent_classes(TOBY).probabilities, atol=1e-6)


@pytest.mark.fault
def test_a_failed_start_loses_nothing_else():
    stuck, hopeless, good = [[0.5] * 4] * 2, [[1e-200] * 4, [0.5] * 4], [[0.3] * 4, [0.8] * 4]
    starts = np.array([stuck, hopeless, good]).swapaxes(0, 1)
    fits = climb(TOBY.responses, TOBY.counts / TOBY.n, starts, 1e-9)[2] * TOBY.n
    assert np.isfinite(fits).all()
    assert fits[0] < -540
    assert fits[2] == pytest.approx(-504.4677, abs=1e-4)


@pytest.mark.parametrize(("no", "yes"), [(0, 1), (1, 2), (-1, 1), ("no", "yes")])
@pytest.mark.fault
def test_every_coding_gives_the_same_fit_and_is_shown(no, yes):
    classes = sg.fit_latent_classes(pd.DataFrame(np.where(ROWS, yes, no), columns=TOBY.items))
    assert_allclose(classes.probabilities, sg.fit_latent_classes(TOBY).probabilities)
    assert ("0, 1" if no == 0 else f"{no} → 0, {yes} → 1") in str(classes)


def test_many_items_need_no_table_and_get_no_p_value():
    star = sg.BinaryStar(0.3, np.linspace(0.1, 0.4, 70), np.linspace(0.9, 0.6, 70))
    classes = sg.fit_latent_classes(star.sample(1500, seed=0))
    assert_allclose(classes.probabilities, [star.low, star.high], atol=0.08)
    assert (classes.df, classes.p_value) == (2**70 - 142, None)


@pytest.mark.fault
def test_estimates_on_the_boundary_are_flagged():
    star = sg.BinaryStar(0.5, [0, 0.2, 0.3, 0.25], [0.8, 0.9, 0.7, 0.75])
    classes = sg.fit_latent_classes(
        sg.from_counts((160_000 * star.table.flat).round() - [0, 1, *[0] * 14])
    )
    assert classes.boundary == ("1",) and "0.000*" in str(classes)
    assert not sg.fit_latent_classes(TOBY).boundary


def test_independent_items_are_flagged():
    assert "not identified" in str(sg.fit_latent_classes(sg.data.from_counts([10] * 16)))


def test_zero_cells_are_flagged_in_triples():
    triples = sg.binary_triples(sg.datasets.lienert())
    assert triples.with_zero_cells == (("consciousness", "thought", "affect"),)
    assert abs(triples.studentised[0, 3]) > 3 * np.abs(triples.studentised[0, :3]).max()


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (sg.datasets.marks(), {}, "matrix does not hold"),
        (sg.Star([0.5] * 4).sample(20, seed=0), {}, "for binary items"),
        (TOBY, {"starts": 0}, "starts must be"),
        (TOBY, {"seed": -1}, "A seed is"),
    ],
)
def test_bad_input_is_named(data, options, message):
    with pytest.raises(sg.InputError, match=message):
        sg.fit_latent_classes(data, **options)
