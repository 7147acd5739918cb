"""Matrices as programs print them and journals set them."""

import io
import random
import textwrap
from itertools import product

import numpy as np
import pandas as pd
import pytest

from stargraphs import InputError
from stargraphs.data import DataError, datasets
from stargraphs.data.reading import read, read_text

NAMES = ("calm", "rested", "tense", "active")
R = np.array(
    [[1, 0.45, -0.3, 0.38], [0.45, 1, -0.2, 0.31], [-0.3, -0.2, 1, -0.25], [0.38, 0.31, -0.25, 1]]
)
FRAME = pd.DataFrame(R, NAMES, NAMES)
LOWER = np.tri(4, dtype=bool)

NAMED = {
    "pandas print": str(FRAME),
    "pandas print, named index": str(FRAME.rename_axis("item")),
    "pandas csv, no index": FRAME.to_csv(index=False),
    "pandas csv, corner": FRAME.rename_axis("item").to_csv(),
    "lower, blanks": FRAME.where(LOWER).to_csv(),
    "upper, blanks": FRAME.where(LOWER.T).to_csv(sep="\t"),
    "lower, NaN": str(FRAME.where(LOWER)),
    "strict lower, NA": FRAME.where(~LOWER.T).to_csv(na_rep="NA"),
    "strict upper, blanks": FRAME.where(~LOWER).to_csv(),
    "strict lower, blanks": FRAME.where(~LOWER.T).to_csv(),
    "blank diagonal": FRAME.where(R < 1).to_csv(),
    "a numbered study": "Study 2\n\n" + FRAME.where(LOWER).to_string(header=False, na_rep=""),
    "lower, zeros": FRAME.where(LOWER, 0).to_csv(),
    "lower, dashes": FRAME.where(LOWER).to_csv(sep="\t", na_rep="–"),
    "trimmed lower": FRAME.where(~LOWER.T).iloc[1:, :-1].to_csv(),
    "trimmed upper": FRAME.where(~LOWER).iloc[:-1, 1:].to_csv(),
    "lower, no first row": FRAME.where(~LOWER.T).iloc[1:].to_csv(),
    "reliabilities beside": "Scale Reliability calm rested tense\ncalm .81\nrested .77 .45\n"
    "tense .79 -.30 -.20\nactive .85 .38 .31 -.25",
    "trimmed lower, printed": FRAME.where(~LOWER.T).iloc[1:, :-1].to_string(na_rep=""),
    "trimmed upper, printed": FRAME.where(~LOWER).iloc[:-1, 1:].to_string(na_rep=""),
    "upper, printed": FRAME.where(LOWER.T).to_string(na_rep=""),
    "strict upper, printed": FRAME.where(~LOWER).to_string(na_rep=""),
    "strict lower, printed": FRAME.where(~LOWER.T).to_string(na_rep=""),
    "decimal commas": FRAME.to_csv(sep=";", decimal=","),
    "decimal commas, quoted": FRAME.to_csv(decimal=","),
    "decimal commas, printed": FRAME.to_string(decimal=","),
    "decimal commas, tabs": FRAME.where(LOWER).to_csv(sep="\t", decimal=","),
    "no header": FRAME.to_csv(header=False),
    "R console": "> round(cor(d), 2)\n" + FRAME.to_string() + "\n> ",
    "knitr": "".join(f"## {line}\n" for line in FRAME.to_string().splitlines()),
    "title": "Table 2\nCorrelations of the four items\n\n" + FRAME.to_csv(sep="\t"),
    "code fence": "```\n" + FRAME.to_string() + "\n```\n",
    "markdown": """
        |        | calm | rested | tense | active |
        |:-------|-----:|-------:|------:|-------:|
        | calm   | 1    | .45    | -.3   | .38    |
        | rested | .45  | 1      | -.2   | .31    |
        | tense  | -.3  | -.2    | 1     | -.25   |
        | active | .38  | .31    | -.25  | 1      |""",
    "lowerCor": """
               calm  restd tense activ
        calm    1.00
        rested  0.45  1.00
        tense  -0.30 -0.20  1.00
        active  0.38  0.31 -0.25  1.00""",
    "Stata": """
        (obs=120)
                     |     calm   rested    tense   active
        -------------+------------------------------------
                calm |   1.0000
              rested |   0.4500   1.0000
               tense |  -0.3000  -0.2000   1.0000
              active |   0.3800   0.3100  -0.2500   1.0000""",
    "from a PDF": """
        Table 1
        Means, Standard Deviations, and Correlations
        Variable M SD 1 2 3 4
        1. calm 3.20 1.10 —
        2. rested 2.95 0.80 .45** —
        3. tense 13.20 4.10 −.30** −.20 —
        4. active 3.20 1.10 .38*** .31* −.25† —
        Note. * p < .05, ** p < .01.""",
    "last column dropped": """
        Measure 1 2 3
        1 calm –
        2 rested .45 ** –
        3 tense –.30 –.20 –
        4 active .38 .31 –.25""",
    "no diagonal": "\t1\t2\t3\n1. calm\n2. rested\t.45\n3. tense\t-.30\t-.20\n"
    "4. active\t.38\t.31\t-.25",
    "statistics on the right": "\t1.\t2.\t3.\t4.\tM\tSD\tα\n1. calm\t1\t\t\t\t3.1\t1.2\t.8\n"
    "2. rested\t.45\t1\t\t\t3\t1\t.7\n3. tense\t-.30\t-.20\t1\t\t2\t1\t.9\n"
    "4. active\t.38\t.31\t-.25\t1\t4\t1\t.8",
    "statistics below": """
        Variable (1) (2) (3) (4)
        (1) calm — .45 −.30 .38
        (2) rested — −.20 .31
        (3) tense — −.25
        (4) active —
        M 3.2 3.1 2.0 4.4
        SD 1.1 0.9 1.0 1.3""",
    "reliabilities in brackets": """
        Variable Mean SD 1 2 3 4
        1. calm 3.20 1.10 (.81)
        2. rested 2.95 0.80 .45 (.77)
        3. tense 3.20 1.10 −.30 −.20 (.90)
        4. active 3.20 1.10 .38 .31 −.25 (.68)""",
    "reliabilities, bare": "\t1\t2\t3\t4\ncalm\t.81\nrested\t.45\t.77\ntense\t-.30\t-.20\t.90\n"
    "active\t.38\t.31\t-.25\t.68\nNote. Cronbach's alphas are on the diagonal.",
    "an unfamiliar statistic": "Variable\tRel.\t1\t2\t3\n1. calm\t.81\n2. rested\t.77\t.45**\n"
    "3. tense\t.90\t-.30\t-.20\n4. active\t.68\t.38\t.31\t-.25",
    "titles that end in numbers": "Study 2\nExported,2026\n" + FRAME.to_csv(),
    "remarks": FRAME.assign(remarks="checked").to_csv(),
    "labels on the right": FRAME.assign(item=NAMES).to_csv(index=False),
    "numbers in a column": ",,1,2,3,4\n1,calm,1,,,\n2,rested,.45,1,,\n3,tense,-.3,-.2,1,\n"
    "4,active,.38,.31,-.25,1",
    "M (SD)": "Variable\tM (SD)\tRange\t1\t2\t3\t4\n1. calm\t3.2 (1.1)\t1–5\t-\n"
    "2. rested\t3.2 (1.1)\t1–5\t.45\t-\n3. tense\t3.2 (1.1)\t1–5\t-.30\t-.20\t-\n"
    "4. active\t3.2 (1.1)\t1–5\t.38\t.31\t-.25\t-",
    "apaTables": """
        Variable  M    SD   1          2           3
        1. calm   3.20 1.10

        2. rested 3.20 1.10 .45**
                            [.30, .58]

        3. tense  3.20 1.10 -.30**      -.20
                            [-.45, -.13] [-.37, .01]

        4. active 3.20 1.10 .38**      .31**       -.25
                            [.22, .52] [.14, .46] [-.41, -.07]""",
    "SPSS": "Correlations\n\t\tcalm\trested\ttense\tactive\n"
    + "".join(
        f"{name}\tPearson Correlation\t"
        + "\t".join(f"{r:g}{'**' * (r != 1)}" for r in row)
        + "\n\tSig. (2-tailed)\t"
        + "\t".join("" if r == 1 else "<.001" for r in row)
        + "\n\tN\t120\t120\t120\t120\n"
        for name, row in zip(NAMES, R.tolist(), strict=True)
    )
    + "**. Correlation is significant at the 0.01 level (2-tailed).",
    "jamovi": "Correlation Matrix\n\t\tcalm\trested\ttense\tactive\ncalm\tPearson's r\t—\n"
    "\tdf\t—\n\tp-value\t—\nrested\tPearson's r\t0.450 ***\t—\n\tdf\t118\t—\n\tp-value\t< .001\t—\n"
    "tense\tPearson's r\t-0.300\t-0.200\t—\n\tdf\t118\t118\t—\n\tp-value\t0.001\t0.02\t—\n"
    "active\tPearson's r\t0.380\t0.310\t-0.250\t—\n\tdf\t118\t118\t118\t—\n"
    "\tp-value\t< .001\t< .001\t0.006\t—",
}
UNNAMED = {
    "numpy": str(R),
    "numpy repr": repr(R),
    "nested list": str(R.tolist()).replace("], ", "],\n "),
    "savetxt": "\n".join(" ".join(f"{r:.18e}" for r in row) for row in R),
    "pandas": str(pd.DataFrame(R)),
    "pandas csv": pd.DataFrame(R).to_csv(),
    "pandas csv, no index": pd.DataFrame(R).to_csv(index=False),
    "csv": FRAME.to_csv(header=False, index=False),
    "semicolons": FRAME.to_csv(header=False, index=False, sep=";", decimal=","),
    "R": "     [,1] [,2] [,3] [,4]\n"
    + "".join(f"[{i},] " + " ".join(map(str, row)) + "\n" for i, row in enumerate(R, 1)),
    "upper": "1 .45 -.30 .38\n1 -.20 .31\n1 -.25\n1",
    "lower, commas": "1\n.45,1\n-.30,-.20,1\n.38,.31,-.25,1",
    "lower, commas and spaces": "1,\n.45, 1,\n-.30, -.20, 1,\n.38, .31, -.25, 1",
    "lower, decimal commas": "1\n0,45 1\n-0,30 -0,20 1\n0,38 0,31 -0,25 1",
    "strict lower": ".45\n-.30 -.20\n.38 .31 -.25",
    "dashes": "—\n.45 —\n−.30 −.20 —\n.38 .31 −.25 —",
    "numbered items": "Item 1 1\nItem 2 .45 1\nItem 3 -.3 -.2 1\nItem 4 .38 .31 -.25 1",
    "numbered items, tabs": "\tItem 1\tItem 2\tItem 3\tItem 4\nItem 1\t1\nItem 2\t.45\t1\n"
    "Item 3\t-.3\t-.2\t1\nItem 4\t.38\t.31\t-.25\t1",
    "numbered rows": "1 2 3 4\n1 1\n2 .45 1\n3 -.3 -.2 1\n4 .38 .31 -.25 1",
    "coded label": "Wave 2\nVariable 1 2 3 4\n1. Sex (1 = f) —\n2. b .45 —\n3. c -.3 -.2 —\n"
    "4. d .38 .31 -.25 —",
    "numbered twice": "Variable 1 2 3 4\n1. Item 1 .45 -.3 .38\n2. Item 2 -.2 .31\n"
    "3. Item 3 -.25\n4. Item 4",
    "an item named N": ",K,L,M,N\nK,,.45,-.3,.38\nL,,,-.2,.31\nM,,,,-.25\nN,,,,",
    "long labels": "1. Feeling calm (T1) 1\n2. Rested, at ease .45 1\n3. PHQ-9 -.3 -.2 1\n"
    "4. Active at T2 .38 .31 -.25 1",
}


@pytest.mark.parametrize("form", NAMED)
def test_named_forms(form):
    data = read_text(NAMED[form])
    assert data.items == NAMES
    np.testing.assert_allclose(data.correlation, R)
    assert data.kind == "correlations"


@pytest.mark.parametrize("form", UNNAMED)
def test_forms_without_plain_names(form):
    data = read_text(UNNAMED[form])
    np.testing.assert_allclose(data.correlation, R)
    assert not any("." in name for name in data.items)


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        FRAME.reset_index(),
        FRAME.reset_index(drop=True),
        FRAME.where(LOWER),
        FRAME.iloc[[2, 0, 3, 1]],
        FRAME * np.outer([1, 2, 1e9, 1e-5], [1, 2, 1e9, 1e-5]),
        pd.read_csv(io.StringIO(FRAME.to_csv())),
    ],
)
def test_dataframes(frame):
    data = read(frame, n=50)
    assert (data.items, data.n) == (NAMES, 50)
    np.testing.assert_allclose(data.correlation, R)


@pytest.mark.parametrize(
    "names", ["XYZUV", "MNOPQ", "OCEAN", "xymnp", "abcdf", ["min", "age", "sex", "id", "total"]]
)
@pytest.mark.parametrize("write", [pd.DataFrame.to_csv, pd.DataFrame.to_string])
def test_items_named_like_marks_or_statistics(names, write):
    marks = datasets.marks()
    data = read_text(write(pd.DataFrame(marks.correlation, list(names), list(names))))
    assert data.items == tuple(names)
    np.testing.assert_allclose(data.correlation, marks.correlation, atol=1e-6)


@pytest.mark.parametrize("width", [40, 60, 80])
@pytest.mark.parametrize("lower", [False, True])
def test_a_wide_matrix_printed_in_blocks(width, lower):
    harman = datasets.harman()
    frame = pd.DataFrame(harman.correlation, harman.items, harman.items)
    frame = frame.where(np.tri(8, dtype=bool) | (not lower))
    data = read_text(frame.to_string(line_width=width, na_rep=""))
    assert data.items == harman.items
    np.testing.assert_allclose(data.correlation, harman.correlation)


def wrapped(rows, width):
    return "\n".join(textwrap.fill(" ".join(map(str, row)), width) for row in rows)


@pytest.mark.parametrize("size", [8, 13, 30])
@pytest.mark.parametrize(
    ("write", "variance"),
    [
        (lambda m: str(m).replace("[", " ").replace("]", " "), 1),
        (lambda m: wrapped(m, 30), 7),
        (lambda m: wrapped((row[: i + 1] for i, row in enumerate(m)), 30), 7),
        (lambda m: wrapped([m[np.tril_indices(len(m))]], 30), 1),
    ],
    ids=["numpy without brackets", "square", "triangle", "triangle as running text"],
)
def test_rows_that_run_over_several_lines_are_not_respondents(size, write, variance):
    normal = np.random.default_rng(size).normal
    matrix = (variance * np.corrcoef(normal(size=200) + normal(size=(size, 200)))).round(6)
    data = read_text(f"Table 2, N = 200\n{write(matrix)}")
    np.testing.assert_allclose(data.correlation, matrix / variance)
    assert data.n == 200


def test_respondents_whose_answers_could_fill_a_square_and_a_triangle_stay_respondents():
    rows = np.random.default_rng(0).normal(size=(12, 3)).round(2)
    assert read_text(wrapped(rows, 80)).n == 12


def test_a_matrix_that_is_cut_short_is_read_once_its_items_are_named():
    text = "\n".join(FRAME.where(LOWER).to_string(na_rep="").splitlines()[:-1])
    with pytest.raises(DataError, match="active") as caught:
        read_text(text)
    np.testing.assert_allclose(read_text(text, caught.value.value).correlation, R[:3, :3])


@pytest.mark.parametrize("heads", [("ROWTYPE_", "VARNAME_"), ("_TYPE_", "_NAME_")])
@pytest.mark.parametrize("names", [NAMES, tuple("abcd")])
def test_a_matrix_data_set_of_spss_or_sas(heads, names):
    rows = [["MEAN", "", 3.1, 2.9, 2.2, 3.4], ["STDDEV", "", 1.1, 0.9, 1.2, 0.8]]
    rows += [["N", "", *[204] * 4], *(["CORR", names[i], *R[i]] for i in range(4))]
    frame = pd.DataFrame(rows, columns=[*heads, *names])
    for data in (read(frame), read_text(frame.to_csv(index=False))):
        assert (data.items, data.n) == (names, 204)
        np.testing.assert_allclose(data.correlation, R)


def test_a_last_row_that_ends_the_diagonal_is_an_item_whatever_its_name():
    assert read_text("Empathy 1\nAssurance .4 1\nReliability .3 .2 1").items[-1] == "Reliability"


def test_covariances_keep_their_units():
    data = read_text("a 4\nb 3 9\nc 1 2 16")
    assert data.kind == "covariances"
    np.testing.assert_allclose(data.standard_deviations, [2, 3, 4])


def test_n_is_taken_from_the_table_and_reported():
    data = read_text(NAMED["from a PDF"].replace("Note.", "Note. N = 1,204."))
    assert data.n == 1204
    assert "1,204 is taken from" in repr(data)
    assert read_text(NAMED["SPSS"]).n == 120
    assert read_text(NAMED["SPSS"], n=99).n == 99


@pytest.mark.parametrize("note", ["N = 180–204.", "Men n = 80, women n = 90.", "N = 180 to 204"])
def test_an_unclear_n_is_not_taken(note):
    assert read_text(NAMED["from a PDF"] + "\n" + note).n is None


@pytest.mark.parametrize(
    ("text", "argument", "value", "first"),
    [
        (".45\n.30 .20\n.38 .31 .25", "diagonal", "absent", 0.45),
        ("a 1.2\nb .4 .9\nc .3 .2 1.4\nSDs are on the diagonal.", "diagonal", "ignore", 0.4),
        ("a b c d\nb .46\nc .37 .50\nd .2 .1 .45", "diagonal", "absent", 0.46),
        (",a,b,c\na,.8,.4,.3\nb,.4,.7,.2\nc,.3,.2,.9", "diagonal", "ignore", 0.4),
        (",a,b,c\na,1,.5,.3\nb,.4,1,.2\nc,.3,.25,1", "triangle", "lower", 0.4),
    ],
)
def test_an_ambiguous_matrix_names_the_argument_that_settles_it(text, argument, value, first):
    with pytest.raises(DataError) as caught:
        read_text(text)
    assert (caught.value.argument, caught.value.value) == (argument, value)
    assert read_text(text, **{argument: value}).correlation[0, 1] == pytest.approx(first)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\n.45 1\n-.30 1\n.38 .31 -.25 1", "neither a square nor a triangle"),
        (",a,b,c\na,1,oops,.3\nb,.4,1,.2\nc,.3,.2,1", "not a number"),
        ("a 1\nb .4 1\nc NA .2 1", "no number for a and c"),
        ("a 1\nb .4 1\nc (.3) .2 1", "minus sign"),
        ("a b c d\na 1\nb .4 1\nc .3 .2 1", "a column for d, but no row"),
        ("1 2 3 4\n1. a 1\n2. b .4 1\n3. c .3 .2 1", "a column for item 4, but no row"),
        ("calm - .45 .40rested - .41\ntense -", "row 1 of the matrix"),
        ("a b c\nb 46\nc 37 50\nd 32 41 45", "outside −1 to 1"),
        ("a 1\nb 4.5 1\nc .3 .2 1", "a and b is 4.5"),
        ("a 1\nb 1 1\nc .3 .3 1", "duplicate"),
        ("a 1\nb .4 1\na .3 .2 1", "Two items are named 'a'"),
        (pd.DataFrame(np.eye(9) / 2 + 0.5).to_string(max_cols=4), "cut this table short"),
    ],
)
def test_a_faulty_matrix_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text)


def test_items_can_leave_out_the_impossible_part():
    text = "a 1\nb .9 1\nc .9 .2 1\nd .3 .3 .3 1"
    with pytest.raises(DataError, match="not a possible correlation matrix") as caught:
        read_text(text)
    assert read_text(text, items=caught.value.value).items == ("a", "b", "d")


def test_damaged_matrices_raise_nothing_but_input_errors():
    rng = random.Random(5)
    pieces = [*"\n\t ,;|.-—*()[]\"'01e\\x\0", "1e999", "NA", "M", "SD", "N", "\n\n", "1. ", "", ""]
    outcomes = set()
    for _ in range(600):
        text = rng.choice([*NAMED.values(), *UNNAMED.values()])
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 1, 1, 5, 40]) :]
        try:
            assert np.linalg.eigvalsh(read_text(text).correlation)[0] > 0
            outcomes.add("read")
        except InputError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_commas_that_may_start_numbers_are_asked_about():
    text = "1. calm\n2. rested  ,41\n3. tense  ,34  ,39"
    with pytest.raises(DataError, match="decimal marks") as caught:
        read_text(text)
    assert (
        read_text(text, separator=caught.value.value, diagonal="absent").correlation[0, 1] == 0.41
    )


@pytest.mark.parametrize(
    "text",
    [
        "Variable 1 2 3 4\ncalm\nrested .44\ntense .36 .31\nactive .30 .20",
        "calm\nrested -.44\ntense .36 .31\nactive .30 .20",
    ],
)
def test_a_triangle_without_a_diagonal_that_has_lost_an_entry_is_refused(text):
    with pytest.raises(InputError, match="An entry may be missing"):
        read_text(text)


PRINTERS = {
    "numpy": str,
    "numpy repr": repr,
    "numpy, lower": lambda matrix: str(np.tril(matrix)),
    "numpy, no brackets": lambda matrix: str(matrix).replace("[", " ").replace("]", ""),
    "numpy, exponents": lambda matrix: str(matrix * 1e9),
    "lists": lambda matrix: str(matrix.tolist()),
    "pandas print": lambda matrix: pd.DataFrame(matrix).to_string(),
    "pandas csv": lambda matrix: pd.DataFrame(matrix).to_csv(sep=";", decimal=","),
}


@pytest.mark.parametrize("printer", PRINTERS)
def test_covariances_are_read_whatever_their_size_and_rounding(printer):
    rng = np.random.default_rng(5)
    for size, (scale, digits) in product([2, 3, 4], [(1, 2), (1, 1), (3, 0), (100, 1)] * 3):
        rows = rng.normal(size=(60, 1)) * rng.choice([1, -1], size) + rng.normal(size=(60, size))
        matrix = np.cov(scale * rows.T).round(digits)
        text, spread = PRINTERS[printer](matrix), np.sqrt(matrix.diagonal())
        expected = matrix / np.outer(spread, spread)
        np.testing.assert_allclose(read_text(text).correlation, expected, err_msg=text)


@pytest.mark.parametrize("typo", ["100", "11", "1.009"])
def test_one_odd_number_among_the_ones_of_a_diagonal_is_asked_about(typo):
    text = f"calm 1.00\nrested .15 {typo}\ntense .30 .10 1.00"
    with pytest.raises(DataError, match="misprint"):
        read_text(text)
    assert read_text(text, diagonal="ignore").correlation[0, 1] == 0.15
    assert read_text(text, diagonal="variances").kind == "covariances"


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("calm — .45 .30.38\nrested — .20 .31\ntense — .25\nactive —", 1),
        ("calm 1\nrested .45 1\ntense .30 .20 1\nactive .38 .31 .25 ,1.00\nNote. N = 60.", 4),
        ("calm,—,,\nrested,.45,—,\ntense,.30-.20,—", 3),
    ],
)
def test_a_mistyped_first_or_last_row_is_no_title_or_note(text, row):
    with pytest.raises(InputError, match=f"An entry in row {row} of the matrix is not a number"):
        read_text(text)


@pytest.mark.parametrize(
    "remark",
    [
        "*p < .05, **p < .01.",
        "Stars mark the .05 and .01 levels.",
        "Alphas ranged from .71 to .85.",
        "Collected 12.03.2026",
        "[.10, .45] [.05, .38]",
    ],
)
def test_a_remark_with_numbers_is_no_mistyped_row(remark):
    rows = "calm 1\nrested .45 1\ntense .30 .20 1"
    for text in (f"{remark}\n{rows}", f"{rows}\n{remark}"):
        assert read_text(text).items == NAMES[:3]
    assert read_text(f"{rows}\nRange 0.5-4.5 0.2-5.0 0.1-4.0").items == NAMES[:3]


def test_a_small_broken_matrix_is_not_taken_for_respondents():
    with pytest.raises(InputError, match="looks like a matrix"):
        read_text("(1) Item 1  1.00\n(2) Item 2  .30  1.00\n(3) Item   .28  .23  1.00")
