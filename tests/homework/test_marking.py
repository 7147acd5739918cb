from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from course.homework.marking import mark
from course.homework.parts import Part, function, members, number, pairs
from course.homework.probe import _plain

NUMBER = number("", "", 0.375, "", (0.625, "That is the rest."))
MATRIX = number("", "", [[1, 0.5], [-0.5, 0.75]], "")
CHOICE = Part("", "", "choice", ["B"], '"B"', "", [["A", "Not A."]])
LETTERS = Part("", "", "letters", [["A", "C"]], "", "", reasons={"B": "Blocked.", "C": "Open."})
ITEMS = members("", "", [[2, 4], [1, 3, 5]], "")
LINES = pairs("", "", {"12": (True, "An edge."), "13": (False, "Blocked."), "23": (True, "A V.")})
DOUBLE = function("", "", "x", [[1], [[2, 3]]], "2 * x", "", ("x", "Not doubled."))


@pytest.mark.parametrize(
    ("part", "values"),
    [
        (NUMBER, [0.375, 0.38, 0.37, np.float32(0.375), np.array([0.375]), Fraction(3, 8)]),
        (NUMBER, ["0,375", "3/8", "37.5%"]),
        (MATRIX, [np.array(MATRIX.answers[0]), pd.DataFrame(MATRIX.answers[0])]),
        (CHOICE, ["B", " b ", "B.", "(b)", ["B"]]),
        (LETTERS, [["C", "A"], {"a", "c"}, "AC", "A, C", "a and c", ["A, C"]]),
        (ITEMS, [[4, 2], ("2", "4"), frozenset("24"), np.array([1.0, 3, 5]), "1, 3, 5"]),
        (LINES, [[(2, 1), (2, 3)], ["12", "23"], "1 -- 2; 3 -- 2", nx.path_graph([1, 2, 3]).edges]),
        (LINES, [nx.path_graph("123")]),
        (DOUBLE, [[2, np.array([4, 6])]]),
    ],
)
def test_a_right_answer_in_any_usual_form(part, values):
    assert [mark("1a", part, _plain(value)).reply for value in values] == ["Right."] * len(values)


class AlwaysEqual:
    def __eq__(self, other):
        return True


@pytest.mark.parametrize("part", [NUMBER, MATRIX, CHOICE, LETTERS, ITEMS, LINES, DOUBLE])
def test_nonsense_earns_nothing_and_raises_nothing(part):
    values = [None, True, np.nan, np.inf, 10**400, 1j, "", "=1+1", [], [[1], [1, 2]], {1: 2}, len]
    values += [AlwaysEqual(), range(10**9), np.zeros((300, 300)), [np.nan, [np.nan] * 2], "ABCDE"]
    values += [[[np.nan] * 2] * 2, [-2, -4], [0.2, 0.4], [(1, 2, 2, 3, 3)]]
    assert not any(mark("1a", part, _plain(value)).is_right for value in values)


@pytest.mark.parametrize(
    ("part", "value", "reply"),
    [
        (NUMBER, 0.62, "That is the rest."),
        (NUMBER, -0.375, "sign is wrong"),
        (NUMBER, 37.5, "percentage"),
        (NUMBER, (0, 375), "decimal comma"),
        (NUMBER, 0.385, "more decimals"),
        (NUMBER, 0.9, "too high"),
        (MATRIX, [[1, 0.5], [0.4, 0.75]], "row 2, column 1"),
        (CHOICE, "a", "Not A."),
        (LETTERS, "AB", "You wrongly included B. Blocked.\nYou left out C. Open."),
        (ITEMS, [0, 2, 4], "counted from 1"),
        (ITEMS, [1, 3], "counted from 1"),
        (LINES, [(1, 2)], "You left out the pair 2, 3. A V."),
        (DOUBLE, [None, None], "returns nothing"),
        (DOUBLE, [1, [2, 3]], "Not doubled."),
        (DOUBLE, [2, [4, 9]], "For x = [2, 3], your function gives [4, 9]"),
    ],
)
def test_the_reply_speaks_to_the_mistake(part, value, reply):
    assert reply in mark("1a", part, _plain(value)).reply
