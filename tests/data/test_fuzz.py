"""Random tables in random dress: each is read as it was written, or refused with an InputError."""

import csv
import io
import random

import numpy as np
import pytest

from stargraphs import DataError, InputError
from stargraphs.data.reading import read_bytes, read_text, text
from tests.data.surveys import AGREE

NAMES = [
    ["calm", "rested", "tense", "active", "glad", "worn", "keen", "low"],
    [f"q{i}" for i in range(1, 9)],
    [f"Item {i}" for i in range(1, 9)],
    [f"BDI_{i:02}" for i in range(1, 9)],
    ["Self-esteem", "Life satisfaction", "PHQ-9", "Stress (T1)", "Müdigkeit", "GPA", "Hope", "IQ"],
    list("ABCDEFGH"),
]
REMARKS = ["", "", "ok, fine; thanks", 'a "big" one', "one\ntwo, three", "it's 3 or 4", "a;b;c;"]


def written(rows, separator, rng):
    """As a spreadsheet saves rows or, without a separator, as a page prints them."""
    if separator is None:
        gap = " " * rng.randint(1, 3)
        return "\n".join(gap.join(filter(None, row)) for row in rows)
    stream = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL] * 3 + [csv.QUOTE_ALL])
    ending = rng.choice(["\n", "\r\n"])
    csv.writer(stream, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(rows)
    return stream.getvalue()


def printed_matrix(seed):
    """A text, and the correlations that it holds."""
    rng, normal = random.Random(seed), np.random.default_rng(seed).normal
    size, digits = rng.randint(3, 8), rng.choice([2, 2, 3])
    signs = [rng.choice([1, 1, -1]) for _ in range(size)]
    truth = np.corrcoef((normal(size=(60, 1)) * signs + 1.3 * normal(size=(60, size))).T)
    truth = truth.round(digits)
    separator = rng.choice([",", ";", "\t", None, None])
    decimal = "." if separator == "," else rng.choice("..,")
    minus, has_zero, has_stars = rng.choice("--−–"), rng.random() < 0.5, rng.random() < 0.4
    shape = rng.choice(["square", "lower", "lower", "upper"])
    diagonal = rng.choice(["1", "1", f"1{decimal}00", "—", "-", f"({decimal}85)", ""])
    names, has_labels = rng.choice(NAMES)[:size], rng.random() < 0.8
    header = rng.choice(["names", "numbers", None])
    numbering = rng.choice(["", "{}. ", "({}) "]) if header != "names" else ""
    statistics = ["M", "SD"] * bool(has_labels and header and rng.random() < 0.3)

    def cell(i, j):
        if i == j:
            return diagonal
        if shape == ("lower" if j > i else "upper"):
            return ""
        digit = f"{abs(truth[i, j]):.{digits}f}"[not has_zero :].replace(".", decimal)
        return minus * bool(truth[i, j] < 0) + digit + "**" * bool(has_stars and truth[i, j] > 0.3)

    rows = [
        [numbering.format(i + 1) + name] * has_labels
        + [f"{rng.uniform(0.5, 5):.2f}".replace(".", decimal) for _ in statistics]
        + [cell(i, j) for j in range(size)]
        for i, name in enumerate(names)
    ]
    if header:
        heads = names if header == "names" else list(map(str, range(1, size + 1)))
        rows.insert(0, [rng.choice(["", "Variable"])] * has_labels + statistics + heads)
    above = rng.choice([[], [], [["Table 3"], ["Correlations, by item"]], [["Study 2"], []]])
    below = rng.choice([[], [], [["Note. N = 60. **p < .01."]]])
    return written(above + rows + below, separator, rng), truth


def printed_triangle(seed):
    """A triangle with no 1s to go by, its items' names, its matrix, and what its diagonal is.

    It holds small covariances, or correlations whose empty row and column may be left out.
    """
    rng, normal = random.Random(seed), np.random.default_rng(seed).normal
    size, diagonal = rng.randint(3, 5), rng.choice(["absent", "absent", "variances"])
    scores = normal(size=100) + normal(size=(size, 100))
    matrix = (np.corrcoef(scores) if diagonal == "absent" else np.cov(scores) / 5).round(2)
    names, is_lower = rng.choice(NAMES)[:size], rng.random() < 0.5
    shown = np.tri(size, k=-(diagonal == "absent"), dtype=bool)
    shown = shown if is_lower else shown.T
    rows, columns = (np.flatnonzero(shown.any(axis=axis) | (rng.random() < 0.4)) for axis in (1, 0))
    has_labels = rng.random() < 0.8
    corner = rng.choice([[], [""], ["Variable"], ["Skala"]]) * has_labels
    lines = [corner + [names[j] for j in columns]] + [
        [names[i]] * has_labels + [f"{matrix[i, j]:.2f}" * int(shown[i, j]) for j in columns]
        for i in rows
    ]
    text = written(rng.choice([[], [["Table 3"]]]) + lines, rng.choice([",", "\t", None]), rng)
    return text, names if has_labels else None, matrix, diagonal


def saved_survey(seed):
    """A file's content, and the complete answers to its items."""
    rng, normal = random.Random(seed), np.random.default_rng(seed).normal
    n, size = rng.choice([30, 90, 530]), rng.randint(3, 8)
    truth = normal(size=(n, 1)) + normal(size=(n, size))
    separator = rng.choice(",,;\t")
    decimal = rng.choice(".,")
    labels = rng.choice([None, "12345", "0123456", "01", ["no", "Yes"], ["FALSE", "TRUE"], AGREE])
    if labels:
        truth = np.digitize(truth, np.linspace(-2, 2, len(labels) + 1)[1:-1]).astype(float)
        rows = [[labels[int(value)] for value in row] for row in truth]
    else:
        truth = (truth * rng.choice([1, 9]) + rng.choice([0, 50])).round(rng.choice([1, 2, 4]))
        rows = [[str(value).replace(".", decimal) for value in row] for row in truth]
    blank = rng.choice(["", "", "NA", " ", "#N/A", "."])
    for _ in range(rng.choice([0, 2, 6])):
        i, j = rng.choice([0, n - 1, rng.randrange(n)]), rng.randrange(size)
        rows[i][j], truth[i, j] = blank, np.nan
    rows.insert(0, rng.choice(NAMES)[:size])
    for name, make in {
        "id": lambda i: str(i + 100),
        "Timestamp": lambda i: f"2026-03-{i % 28 + 1:02} 09:{i % 60:02}",
        "age": lambda i: str(rng.randint(18, 70)),
        "comments": lambda i: (remark := rng.choice(REMARKS)) and f"{remark} #{i}",
    }.items():
        if rng.random() < 0.4:
            at = rng.choice([0, len(rows[0])])
            for i, row in enumerate(rows):
                row.insert(at, make(i) if i else name)
    if rng.random() < 0.2:
        rows = [row[:-1] if row[-1] == "" else row for row in rows]
    if rng.random() < 0.2:
        rows.insert(rng.randrange(1, n), rng.choice([[], [""] * len(rows[0])]))
    above = rng.choice([[], [], [["Study 1, spring; group 2"], []]])
    below = rng.choice([[], [], [[], ["Exported by the survey tool"]]])
    content = written(above + rows + below, separator, rng)
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    return content.encode(encoding), truth[~np.isnan(truth).any(axis=1)]


def test_a_matrix_is_never_misread():
    refused = 0
    for seed in range(300):
        printed, truth = printed_matrix(seed)
        try:
            data = read_text(printed)
        except InputError:
            refused += 1
        else:
            np.testing.assert_allclose(data.correlation, truth, err_msg=printed)
    assert refused < 30


def test_correlations_without_a_diagonal_and_small_covariances_are_told_apart_or_asked_about():
    asked = 0
    for seed in range(1000):
        printed, names, matrix, diagonal = printed_triangle(seed)
        try:
            data = read_text(printed)
        except DataError as refusal:
            asked += 1
            assert refusal.argument == "diagonal", printed
            data = read_text(printed, diagonal=diagonal)
        scales = np.sqrt(matrix.diagonal())
        truth = matrix / np.outer(scales, scales)
        np.testing.assert_allclose(data.correlation, truth, err_msg=printed)
        # Spaces cannot show where an unknown corner ends and a name begins.
        assert not names or [item.removeprefix("Skala ") for item in data.items] == names, printed
    assert asked < 350


def test_a_slip_of_one_key_changes_one_correlation_at_most():
    read = 0
    for seed in range(1000):
        (printed, truth), rng = printed_matrix(seed), random.Random(seed + 1)
        at, slip = rng.randrange(len(printed)), rng.choice(["", *"0123456789.,; x-"])
        typed = printed[:at] + slip + printed[at + rng.randint(0, 1) :]
        try:
            correlation = read_text(typed).correlation
        except InputError:
            continue
        read += 1
        assert correlation.shape == truth.shape, typed
        assert (~np.isclose(correlation, truth)).sum() <= 2, typed
    assert read > 400


@pytest.mark.parametrize("few_cells", [0, text.FEW_CELLS])
def test_a_survey_is_read_alike_with_and_without_pandas(few_cells, monkeypatch):
    monkeypatch.setattr(text, "FEW_CELLS", few_cells)
    for seed in range(40):
        content, truth = saved_survey(seed)
        data = read_bytes(content, "a.csv")
        assert data.n == len(truth), seed
        np.testing.assert_allclose(data.correlation, np.corrcoef(truth.T), atol=1e-9)
