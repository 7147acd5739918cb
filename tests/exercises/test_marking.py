import numpy as np
import pytest

from stargraphs import InputError
from stargraphs.exercises.code import agree
from stargraphs.exercises.key import load_key
from stargraphs.exercises.typed import read_number
from stargraphs.exercises.workbook import Workbook


@pytest.mark.parametrize(
    "typed", ["0.72", ".72", "0,72", ",72", " +0.720 ", "18/25", "18 / 25", "72 %", "7.2E-1"]
)
def test_a_number_can_be_typed_in_many_ways(typed):
    assert read_number(typed) == pytest.approx(0.72)


@pytest.mark.parametrize("typed", ["-0.3", "−0.3", "–,3", "- 0.3", "-3/10", "3/−10", "-0,300"])
def test_every_minus_sign_is_a_minus(typed):
    assert read_number(typed) == pytest.approx(-0.3)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "first"),
        ("1,008", "1.008 or 1008"),
        ("1/0", "below the line"),
        ("1e999", "too large"),
        *((text, "one number") for text in ["nan", "0.9*0.8", "1 1/2", "0.7.2", "9" * 99]),
    ],
)
def test_what_is_not_one_number_is_refused_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_number(typed)


def test_the_tolerance_includes_its_limits(book):
    right = [book.answer("own-variance", x).right for x in ["0.504", "0.505", "0.515", "0.516"]]
    assert right == [False, True, True, False]


def test_wrong_numbers_get_different_replies(book):
    assert "subtracted the loading" in book.answer("own-variance", "0.3").reply.plain
    assert "close" in book.answer("own-variance", "0.5").remark
    assert "percentage" in book.answer("own-variance", "51").remark
    assert "hint" in book.answer("own-variance", "0.9").remark


def test_a_selection_must_be_exact(book):
    assert "not added" in book.answer("equal-loadings", [0, 1, 2]).reply.plain
    assert "be positive" in book.answer("equal-loadings", [0]).reply.plain
    assert book.answer("equal-loadings", [2, 0]).right


@pytest.mark.parametrize("response", [[], [7], "0.5"])
def test_an_impossible_choice_is_no_try(book, response):
    with pytest.raises(InputError):
        book.answer("sign", response)
    assert book.standing("sign").status == "not started"


def test_code_is_judged_by_its_results(book):
    assert book.check("product", lambda x, y: np.prod([y, x])).right
    assert "average" in book.check("product", lambda a, b: a / 2 + b / 2).reply.plain


@pytest.mark.parametrize(
    ("function", "remark"),
    [
        (lambda a, b: 0.72, "correlation(-0.5, 0.6) gave 0.72, but should give -0.3."),
        (lambda a, b: a / 0, "stopped with ZeroDivisionError"),
        (lambda a, b: None, "return"),
        (lambda a, b: float("nan"), "gave nan"),
        (lambda a, b: [a * b], "gave [0.72]"),
        (lambda a, b: "0.72", "gave '0.72'"),
        (0.72, "not callable"),
    ],
)
def test_wrong_code_is_told_which_check_failed(book, function, remark):
    verdict = book.check("product", function)
    assert not verdict.right
    assert remark in verdict.remark


def test_untouched_starter_code_is_no_try(book):
    assert book.check("product", lambda a, b: ...) is None
    assert not book.log.path.exists()


@pytest.mark.parametrize(
    ("got", "expected", "same"),
    [
        (["b", "a"], {"a", "b"}, True),
        (["a"], {"a", "b"}, False),
        ([["a"]], {"a"}, False),
        ({"a": 0.1 + 0.2}, {"a": 0.3}, True),
        ({"b": 0.3}, {"a": 0.3}, False),
        (np.True_, True, True),
        (np.ones((2, 1)), np.ones(2), False),
        (np.array(["a", "a"]), "a", False),
        (10**400, 1.0, False),
    ],
)
def test_results_of_other_types_are_compared_by_value(got, expected, same):
    assert agree(got, expected, 1e-6) is same


def test_an_authors_words_stand_in_for_a_check(tmp_path):
    book = Workbook(load_key("08-three-kinds-of-edge"), tmp_path)
    assert book.check("trial", "b <- a").remark.startswith("Your graph has the edges ['a -> b'].")
    assert book.check("trial", "a - b").remark.startswith("Your answer cannot be used. Cannot read")
