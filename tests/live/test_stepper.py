"""The stepper, against numpy's inverse and its own sentences."""

import re

import numpy as np
import pytest

import stargraphs as sg
from stargraphs.errors import InputError
from stargraphs.scenes.gestures import Gesture
from stargraphs.scenes.rich import plain
from tests.live.shake import Page, label_faults, shake

MATRICES = ["correlation", "concentration", "equations"]


def sentence(stepper, *key):
    stepper.perform(Gesture("point", key))
    return plain(stepper.scene().sentence).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("matrix", "steps", "name"),
    [
        ("concentration", "L", "P⁻¹"),
        ("correlation", "312", "P⁻¹"),
        ("concentration", "L123", "P"),
        ("correlation", "LL", "P"),
        ("correlation", "L", "Δ"),
        ("correlation", "1L23", "Δ⁻¹"),
    ],
)
def test_the_items_block_is_what_it_is_called(matrix, steps, name):
    loadings = np.array([0.9, -0.8, 0.7])
    block = np.diag(1 - loadings**2) + ("P" in name) * np.outer(loadings, loadings)
    stepper = sg.InversionStepper(loadings, matrix=matrix, steps=list(steps))
    assert np.allclose(stepper.numbers[:3, :3], np.linalg.inv(block) if "¹" in name else block)
    assert sentence(stepper).endswith(f"block is {name}.")


def test_a_second_click_undoes_the_inversion_but_not_the_closure():
    stepper = sg.InversionStepper("1 <- 2 <- 3")
    page, first = Page(stepper), stepper.numbers
    page.do("press", ("node", 1))
    assert "closed one V: 1 ← 2 ← 3" in sentence(stepper)
    page.do("press", ("cell", 1, 1))
    assert np.allclose(stepper.numbers, first)
    assert stepper.edge_matrix[0, 2]
    assert "The edge stays, although its number is 0" in sentence(stepper, "cell", 0, 2)


@pytest.mark.parametrize("matrix", ["concentration", "equations"])
@pytest.mark.parametrize("seed", range(8))
def test_closure_finds_the_zeros_of_generic_numbers_in_any_order(matrix, seed):
    # Collisions tie the concentrations of other graphs together, which gives further zeros.
    kinds = ["--"] if matrix == "concentration" else ["->", "<->", "--"]
    model = sg.GaussianModel.generic(sg.random_graph(6, kinds=kinds, seed=seed), seed)
    stepper = sg.InversionStepper(model, matrix=matrix)
    first = stepper.numbers
    for node in np.random.default_rng(seed).permutation(stepper.nodes).tolist():
        stepper.steps += (node,)
        assert ((abs(stepper.numbers) > 1e-10) == stepper.edge_matrix).all()
    assert np.allclose(stepper.numbers, np.linalg.inv(first))


@pytest.mark.parametrize("matrix", MATRICES)
def test_each_formula_comes_to_its_cell(matrix):
    stepper = sg.InversionStepper([0.7, -0.5, 0.6], matrix=matrix, steps=["2", "L"])
    for i, k in np.ndindex(4, 4):
        _, sums, result = sentence(stepper, "cell", i, k).replace("−", "-").split(" = ")
        assert eval(sums.replace("×", "*")) == pytest.approx(stepper.numbers[i, k], abs=0.004)
        written = float(re.match(r"[-\d.]+", result)[0])
        assert written == pytest.approx(stepper.numbers[i, k], abs=0.00051)


def test_a_slope_is_the_slope_that_it_is_said_to_be():
    stepper = sg.InversionStepper(matrix="correlation", steps=["2", "3"])
    p = sg.Star([0.9, 0.8, 0.7]).correlation
    assert stepper.numbers[0, 1] == pytest.approx(np.linalg.solve(p[1:, 1:], p[1:, 0])[0])
    assert "coefficient of 2 when 1 is regressed on 2 and 3" in sentence(stepper, "cell", 0, 1)


@pytest.mark.parametrize(
    "options",
    [{"matrix": "H"}, {"steps": ["x"]}, {"panels": []}, {"model": ""}, {"model": [0.5] * 40}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        sg.InversionStepper(**options)


@pytest.mark.fault
def test_names_stay_text_and_labels_stay_apart():
    stepper = sg.InversionStepper('"<b>x</b>" -> "$a_1$" -> statistics', steps="$a_1$")
    assert "Click <b>x</b> to" in sentence(stepper, "node", 2)
    assert label_faults(stepper.scene()) == []
    assert stepper.figure().axes


@pytest.mark.parametrize("seed", range(3))
def test_random_gestures(seed):
    def check(stepper):
        assert (abs(stepper.numbers[~stepper.edge_matrix]) < 1e-7).all()

    shake(sg.InversionStepper(), seed, check=check)


def test_numbers_on_their_own_are_explained_without_edges():
    stepper = sg.InversionStepper(matrix="correlation", steps=["L"], panels=["numbers"])
    assert sentence(stepper, "cell", 0, 1).strip().endswith("covariance of 1 and 2 given L.")
