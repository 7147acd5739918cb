import numpy as np
import pytest
from scipy import stats

import stargraphs as sg
from stargraphs.fitting.sampling import bartlett_factors
from stargraphs.live.widget import LOCK
from stargraphs.scenes import marks as m
from stargraphs.scenes.gestures import Gesture
from stargraphs.scenes.rich import plain
from stargraphs.scenes.sampling.state import PRESETS, PREVIEW
from stargraphs.scenes.sampling.study import Population, shares_by_size, study
from tests.live.shake import Page, label_faults, shake


def said(lab):
    return plain(lab.scene().sentence)


def test_the_share_agrees_with_simulated_respondents():
    people = sg.Star([0.9, 0.5, 0.4]).sample(50 * 4000, seed=3).reshape(4000, 50, 3)
    r12, r13, r23 = np.array([np.corrcoef(x.T)[[0, 0, 1], [1, 2, 2]] for x in people]).T
    squares = np.array([r12 * r13 / r23, r12 * r23 / r13, r13 * r23 / r12])
    expected = ((squares > 1) | (squares < 0)).any(axis=0).mean()
    shares = [study(Population((0.9, 0.5, 0.4)), 50, seed).share for seed in range(8)]
    assert np.mean(shares) == pytest.approx(expected, abs=0.025)


@pytest.mark.parametrize("n", [4, 5, 40])
def test_the_smooth_draws_are_chi_square(n):
    squares = bartlett_factors(3, n, 20_000, seed=1).diagonal(axis1=1, axis2=2) ** 2
    for i in range(3):
        assert stats.kstest(squares[:, i], "chi2", (n - 1 - i,)).pvalue > 0.001


def test_the_cloud_glides_with_n_and_with_a_loading():
    def step(first, second):
        return np.mean(np.abs(first.estimates - second.estimates).max(axis=1) > 0.05)

    population = Population((0.8, 0.7, 0.6))
    assert (
        max(step(study(population, n, 0), study(population, n + 1, 0)) for n in range(20, 60))
        < 0.03
    )
    assert step(study(population, 50, 0), study(Population((0.81, 0.7, 0.6)), 50, 0)) < 0.01
    assert step(study(population, 50, 0), study(population, 50, 1)) > 0.9


@pytest.mark.parametrize(
    "population", [Population((0.9, -0.5, 0.4)), Population((0.5, 0.3, 0), 0.4)]
)
def test_the_curve_is_the_share_among_the_fits(population):
    curve = shares_by_size(population, 0)
    assert curve == {n: study(population, n, 0).share for n in curve}


def test_bad_luck_fades_and_a_wrong_model_does_not():
    lab = sg.SamplingLab([0.8, 0.5, 0.5], n=30)
    assert lab.heywood_share > 0.2
    lab.n = 10_000
    assert lab.heywood_share == 0
    assert "bad luck" in said(lab)
    lab.residual_correlation = 0.6
    assert lab.state.population.correlation[0, 1] == pytest.approx(0.4 + 0.6 * 0.6 * 0.75**0.5)
    assert lab.heywood_share > 0.99
    assert "do not cure it" in said(lab)


def test_a_wrong_model_can_hide():
    lab = sg.SamplingLab([0.6, 0.6, 0.6], n=10_000, residual_correlation=0.3)
    assert lab.heywood_share == 0
    assert lab.estimates[:, 0].mean() == pytest.approx((0.36 + 0.3 * 0.64) ** 0.5, abs=0.002)
    assert "settle at 0.74" in said(lab)


def test_an_unrelated_item_is_not_called_bad_luck():
    lab = sg.SamplingLab([0.8, 0.7, 0], n=10_000)
    assert lab.heywood_share > 0.5
    assert "not identified" in said(lab)


def test_delete_cuts_an_arrow_or_removes_an_item_as_in_the_star_explorer():
    lab = sg.SamplingLab([0.8, 0.7, 0.6, 0.5], residual_correlation=0.2, panels="cloud")
    for key in [("edge", 4, 1), ("edge", 0, 1), ("node", 2)]:
        lab.perform(Gesture("delete", key))
    assert (lab.loadings, lab.residual_correlation) == ((0.8, 0, 0.5), 0)


def test_estimates_take_the_signs_of_the_truth():
    lab = sg.SamplingLab([-0.8, -0.7, 0.6], n=2000)
    assert lab.estimates.mean(axis=0) == pytest.approx(lab.loadings, abs=0.005)


def test_every_sample_is_drawn_or_counted_as_outside():
    cloud = sg.SamplingLab([0.3, 0.3, 0.3], n=20, panels="cloud").scene().panels[0]
    dots = sum(len(mark.x) for mark in cloud.marks if isinstance(mark, m.Cloud))
    assert cloud.marks[-1].text == f"{1000 - dots} outside"


def test_a_drag_of_four_items_shows_the_first_samples_and_ends_with_all():
    lab = sg.SamplingLab([0.8, 0.7, 0.6, 0.5])
    lab.perform(Gesture("set", ("loading", 0), 0.6, final=False))
    assert f"of {PREVIEW} samples" in said(lab)
    assert lab.state.study.estimates == pytest.approx(lab.estimates[:PREVIEW], abs=1e-5)
    lab.perform(Gesture("set", ("loading", 0), 0.6))
    Page(lab).settle()
    assert "of 1,000 samples" in said(lab)
    lab.undo()
    Page(lab).settle()
    assert lab.loadings[0] == 0.8
    assert "of 1,000 samples" in said(lab)


def test_a_costly_curve_follows_the_gesture_and_a_figure_waits_for_it():
    def curve(scene):
        (panel,) = (panel for panel in scene.panels if panel.name == "share")
        return panel.description, panel.aside

    lab = sg.SamplingLab([0.8, 0.7, 0.6, 0.5])
    page, (first, _) = Page(lab), curve(lab.scene())
    last = curve(sg.SamplingLab([0.95, 0.7, 0.6, 0.5]).scene())
    page.do("set", ("loading", 0), 0.95, final=False)
    assert not lab.is_busy
    assert curve(lab.scene()) == (first, "the curve will follow")
    assert curve(lab.printed_scene()) == last
    page.do("set", ("loading", 0), 0.95)
    page.settle()
    assert curve(lab.scene()) == last
    assert page.is_current()


def test_a_click_is_answered_with_the_first_samples_and_the_rest_follow():
    lab = sg.SamplingLab([0.6, 0.5, 0.5, 0.4])
    page = Page(lab)
    with LOCK:
        page.do("set", ("n",), "30")
        assert f"of {PREVIEW} samples" in said(lab)
        assert "of 1,000 samples" in plain(lab.printed_scene().sentence)
    page.settle()
    assert f"{lab.heywood_share:.1%} of 1,000 samples" in said(lab)
    assert page.is_current()


@pytest.mark.parametrize("typed", ["1000", "1,000", "1.000", " 1 000", "1e3", "1000.0"])
def test_n_as_people_type_it(typed):
    lab = sg.SamplingLab()
    lab.perform(Gesture("set", ("n",), typed))
    assert lab.n == 1000


@pytest.mark.parametrize(
    "traits",
    [
        {"loadings": [0.5, 0.5]},
        {"loadings": [0.5] * 9},
        {"loadings": [1, 0.5, 0.5]},
        {"n": 9},
        {"n": 50.5},
        {"n": np.inf},
        {"n": "many"},
        {"residual_correlation": np.nan},
        {"residual_correlation": "0.3"},
        {"seed": -1},
        {"pair": (0, 3)},
        {"pair": (1,)},
        {"panels": []},
    ],
)
def test_bad_input_is_refused_and_changes_nothing(traits):
    lab = sg.SamplingLab()
    with pytest.raises(sg.InputError):
        setattr(lab, *traits.popitem())
    assert lab.state == sg.SamplingLab().state


@pytest.mark.parametrize("preset", PRESETS)
def test_presets_have_tidy_labels(preset):
    lab = sg.SamplingLab()
    lab.perform(Gesture("set", ("preset",), preset))
    assert (lab.state.population, lab.n) == PRESETS[preset]
    assert label_faults(lab.scene()) == []


@pytest.mark.parametrize("loadings", [[0, 0, 0], [0.99, -0.99, 0.99], [0.99] * 8])
def test_extremes_print(loadings):
    lab = sg.SamplingLab(loadings, n=10, residual_correlation=0.99)
    assert np.abs(lab.estimates).max() <= 1
    assert lab.figure().axes[0].texts


@pytest.mark.parametrize("seed", range(2))
def test_random_gestures(seed):
    def check(lab):
        assert label_faults(lab.scene()) == []

    shake(sg.SamplingLab(), seed, steps=40, check=check)
