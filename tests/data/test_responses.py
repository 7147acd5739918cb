"""Files of responses as survey programs, spreadsheets and people write them."""

import io

import numpy as np
import pandas as pd
import pytest

from stargraphs import InputError
from stargraphs.cli.check import as_option
from stargraphs.data import DataError, as_data
from stargraphs.data.reading import read, read_bytes, read_text
from tests.data.surveys import AGREE, assert_same, changed, csv, labelled, survey, with_background


@pytest.fixture(autouse=True)
def long_files_reach_pandas(monkeypatch):
    """Files of a few hundred rows stand in for long ones."""
    monkeypatch.setattr("stargraphs.data.reading.text.FEW_CELLS", 0)


def refusal(text, **options):
    with pytest.raises(DataError) as caught:
        read_text(text, **options)
    assert "secret" not in str(caught.value)
    return caught.value


WRITERS = {
    "plain": csv,
    "index": lambda f: f.to_csv(),
    "tabs": lambda f: csv(f, sep="\t"),
    "German": lambda f: csv(f, sep=";", decimal=",", lineterminator="\r\n"),
    "decimal commas in quotes": lambda f: csv(f, decimal=","),
    "sep line": lambda f: "sep=;\n" + csv(f, sep=";"),
    "pipes": lambda f: csv(f, sep="|"),
    "all quoted": lambda f: csv(f, quoting=1),
    "write.table": lambda f: f.rename(index=str).to_csv(sep=" ", index_label=False, quoting=2),
    "titles": lambda f: "Pilot study, spring\nExported,2026-03-04\n\n" + csv(f),
    "notes": lambda f: csv(f) + "\nNote: 1 = low, 5 = high\nCollected in March\n",
    "empty rows": lambda f: csv(f) + ",,,,\n\n,,,,\n",
    "units": lambda f: csv(pd.concat([pd.DataFrame("points", [0], f.columns), f])),
}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(
    ("points", "n", "size"), [(2, 30, 3), (5, 700, 12), (11, 25, 4), (None, 620, 5)]
)
@pytest.mark.parametrize("dress", [lambda frame: frame, with_background])
def test_ways_to_write_a_survey(writer, points, n, size, dress):
    frame = survey(points, n, size)
    assert_same(read_text(WRITERS[writer](dress(frame))), frame)


@pytest.mark.parametrize("points", [2, 3, 4, 5, 7, 10, 11, 21, 101, None])
def test_clean_surveys_raise_no_false_alarm(points):
    for seed in range(12):
        n, size = (20, 40, 150)[seed % 3], (3, 4, 6, 9)[seed % 4]
        frame = survey(
            points, n, size, seed, first=(0, 1, -((points or 0) // 2) * (n > 20))[seed // 4]
        )
        if np.linalg.matrix_rank(frame.corr()) == size:
            assert_same(read(frame), frame)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "names", ["Ruhe Fröhlichkeit Aktivität", "sérénité gaieté repos", "I’m_calm b c"]
)
def test_encodings(encoding, names):
    frame = survey(size=3).set_axis(names.split(), axis=1)
    data = read_bytes(csv(frame, sep=";").encode(encoding), "a.CSV")
    assert_same(data, frame.rename(columns=lambda name: name.replace("’", "'")))


@pytest.mark.parametrize(
    "labels",
    [(0, 1), (1, 2), (-1, 1), ("no", "yes"), ("N", "Y"), (False, True), ("FALSE", "TRUE"),
     ("nein", "ja"), ("Non", "Oui"), ("-", "+"), ("Disagree", "Agree"), ("0 = no", "1 = yes")],
)  # fmt: skip
@pytest.mark.parametrize("n", [40, 600])
def test_binary_codings_give_the_same_data(labels, n):
    frame = survey(2, n)
    for data in read(labelled(frame, labels)), read_text(csv(labelled(frame, labels))):
        np.testing.assert_array_equal(data.responses, frame - 1)
        assert data.is_binary
        assert data.coding[0].levels == tuple(map(str, labels))


@pytest.mark.parametrize(
    "labels",
    [
        AGREE,
        ["Never", "Rarely", "Sometimes", "Often", "Always"],
        ["None", "Mild", "Moderate", "Severe"],
        ["Not at all", "Several days", "More than half the days", "Nearly every day"],
        ["Poor", "Fair", "Good", "Very good", "Excellent"],
        ["Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"],
        [*AGREE[:2], "Somewhat disagree", AGREE[2], "Somewhat agree", *AGREE[3:]],
        ["1 - Not like me", "2", "3", "4", "5 - Just like me"],
        ["Hardly (1)", "Halfway (2)", "Wholly (3)"],
        ["trifft nicht zu", "trifft eher nicht zu", "teils/teils", "trifft eher zu", "trifft zu"],
    ],
)
def test_labels_with_an_evident_order(labels):
    frame = survey(len(labels))
    assert_same(read_text(csv(with_background(labelled(frame, labels)))), frame)


def test_an_item_that_skips_a_label_keeps_its_spacing():
    frame = survey(n=25)
    frame["q2"] = frame.q2.replace(3, 4)
    assert_same(read(labelled(frame, AGREE)), frame)


def test_other_labels_need_their_order():
    frame, labels = survey(3), ["cold", "tepid", "hot"]
    text = csv(with_background(labelled(frame, labels)))
    error = refusal(text)
    assert error.argument == "levels"
    assert "'cold', 'hot' and 'tepid'" in str(error)
    assert_same(read_text(text, levels=labels), frame)
    assert_same(read_text(text, levels={"q*": labels}), frame)
    ordered = pd.CategoricalDtype(labels, ordered=True)
    assert_same(read(labelled(frame, labels).astype(ordered)), frame)


@pytest.mark.parametrize(
    "blank", ["", " ", "NA", "n/a", ".", "#N/A", "NULL", "-", "None", "Prefer not to say"]
)
@pytest.mark.parametrize("labels", [range(1, 6), AGREE])
def test_spellings_of_no_answer(blank, labels):
    frame = survey(n=600)
    data = read_text(csv(changed(labelled(frame, labels), "q2", [0, 7, 599], blank)))
    assert_same(data, frame.drop([0, 7, 599]))
    assert data.incomplete == 3


@pytest.mark.parametrize(
    ("points", "code"),
    [(2, 99), (2, 9), (2, 3), (2, -1), (5, 9), (5, -9), (5, -1), (5, 44), (5, 99), (7, 9), (7, -99),
     (11, 99), (11, 77), (None, -99), (None, 999), (None, -9), (5, "x"), (None, "abs"),
     (5, 3.5), (2, 1.5)],
)  # fmt: skip
@pytest.mark.parametrize("columns", [["q3"], ["q1", "q2", "q3", "q4", "q5"]])
@pytest.mark.parametrize("rows", [[4], [4, 9, 11, 30, 31, 50]])
def test_a_code_is_asked_about(points, code, columns, rows):
    if len(columns) > 1 and code in (3, 3.5, 1.5):
        return
    frame = survey(points)
    text = csv(changed(frame, columns, rows, code))
    error = refusal(text)
    assert (error.argument, error.value) == ("missing", [code])
    assert columns[0] in str(error)
    assert f"--missing {code}" in error.phrase(as_option)
    assert_same(read_text(text, missing=[str(code)]), frame.drop(rows))


def test_no_codes_says_that_every_number_is_real():
    frame = changed(survey(), "q1", [3], 9).astype(int)
    assert_same(read(frame, missing=[]), frame)


@pytest.mark.parametrize("word", ["Don't know", "maybe", "yse", "99"])
def test_a_stray_among_labels_is_asked_about(word):
    frame = survey(2)
    text = csv(changed(labelled(frame, ["no", "yes"]), "q2", [5], word))
    error = refusal(text)
    assert word in str(error) and "row 7" in str(error)
    assert_same(read_text(text, missing=error.value), frame.drop(5))


def test_free_text_is_never_quoted():
    frame = with_background(survey())
    assert "row 5" in str(refusal(csv(changed(frame, "q1", [3], "my secret is this"))))
    assert "free text" in str(refusal(csv(frame), items=["q1", "q2", "contact"]))
    assert "free text" in str(refusal(csv(frame), items=["q1", "q2", "comments"]))


@pytest.mark.parametrize("points", [2, 5, None])
@pytest.mark.parametrize(
    "total",
    [lambda f: f.sum(axis=1), lambda f: f.mean(axis=1).round(2), lambda f: f.q1 + f.q2 + 6 - f.q3],
)
def test_a_total_is_named(points, total):
    frame = survey(points, size=6)
    both = frame.assign(wellbeing=total(frame))
    data = read(both)
    assert_same(data, frame)
    assert data.left_out[0].reason.startswith("total score of q1, q2")
    for call in (lambda: read(both, items=both.columns), lambda: as_data(both)):
        with pytest.raises(InputError, match="wellbeing"):
            call()


def test_scores_can_be_items():
    frame = survey(None, size=3).set_axis(["math score", "reading_score", "time"], axis=1)
    assert_same(read(frame, items=frame.columns), frame)
    frame = survey(size=4).set_axis(["progress", "school", "time", "frequency"], axis=1)
    assert_same(read(frame), frame)


def test_a_duplicate_is_refused():
    frame = survey()
    with pytest.raises(DataError, match=r"q2 and q2r .* reversed duplicate"):
        read(frame.assign(q2r=6 - frame.q2))


def test_columns_of_another_kind_are_left_out_and_reported():
    frame, rng = survey(size=6), np.random.default_rng(3)
    both = frame.assign(bmi=rng.normal(24, 3, 80), smoker=rng.choice(["yes", "no"], 80))
    data = read(both)
    assert_same(data, frame)
    assert [column for column, _ in data.left_out] == ["bmi", "smoker"]
    assert read(both, items=["q1", "SMOKER", "bmi"]).items == ("q1", "smoker", "bmi")


@pytest.mark.parametrize("points", [2, 5, None])
@pytest.mark.parametrize("names", [["Total"], ["Mean", "SD"], ["M", "SD", "N"], [""]])
def test_summary_rows(points, names):
    frame = survey(points)
    summaries = {"Total": frame.sum(), "": frame.sum(), "SD": frame.std(), "N": frame.count()}
    foot = pd.DataFrame([summaries.get(name, frame.mean()) for name in names], names).round(2)
    assert_same(read_text(pd.concat([frame, foot]).to_csv()), frame)


@pytest.mark.parametrize("points", [2, 5, None])
def test_without_a_header_or_with_numbers_for_names(points):
    frame = survey(points).set_axis(list("12345"), axis=1)
    for text in csv(frame, header=False), csv(frame), csv(frame, header=False, sep=" "):
        assert_same(read_text(text), frame)


def test_printed_by_pandas():
    frame = survey(None)
    assert_same(read_text(frame.to_string()), frame)
    with pytest.raises(InputError, match="cut"):
        read_text(frame.to_string(max_rows=30))


@pytest.mark.parametrize("statuses", [(0, 1), ("IP Address", "Survey Preview")])
def test_qualtrics(statuses):
    frame, rng = survey(n=60), np.random.default_rng(4)
    front = {
        "StartDate": "2026-03-04 09:00:00",
        "Status": [statuses[i < 3] for i in range(60)],
        "IPAddress": "secret",
        "Progress": 100,
        "Duration (in seconds)": rng.integers(50, 500, 60),
        "Finished": "True",
        "ResponseId": [f"R_secret{i}" for i in range(60)],
        "LocationLatitude": rng.normal(50, 1, 60),
        "UserLanguage": "EN",
        "Q9": rng.integers(1, 4, 60),
    }
    whole = pd.concat([pd.DataFrame(front), frame], axis=1)
    questions = [*list(front)[:-1], "What is your gender?", *(f"How much,\n{q}?" for q in frame)]
    top = pd.DataFrame([questions, [f'{{"ImportId":"{c}"}}' for c in whole]], columns=whole.columns)
    text = csv(pd.concat([top, whole]))
    for data in (
        read_text(text),
        read(pd.read_csv(io.StringIO(text))),
        as_data(pd.read_csv(io.StringIO(text))),
    ):
        assert_same(data, frame[3:])
        assert "3 rows marked as preview" in repr(data)


def test_google_forms_grid_rows_answer_to_their_short_names():
    frame = survey().rename(columns="How do you feel? [{}]".format)
    whole = labelled(frame, AGREE).assign(**{"How old are you?": 20, "Timestamp": "3/4/2026 9:00"})
    assert_same(read_text(csv(whole)), frame)
    assert_same(read_text(csv(whole), items=["q1", "q3"]), frame.iloc[:, [0, 2]])


@pytest.mark.parametrize("name", ["Freq", "count", "n", "Frequency", "weight", "people"])
def test_pattern_tables(name):
    frame = survey(2, n=900, size=4)
    counts = frame.value_counts().rename(name)
    table = counts.reset_index()
    for data in (
        read(table),
        read(counts.to_frame()),
        read_text(table.iloc[:, ::-1].to_csv(), items=frame.columns),
    ):
        assert_same(data, frame)
        assert data.kind == "patterns"
    assert_same(read(table, items=["q1", "q2"], missing=[table[name][0]]), frame[["q1", "q2"]])


@pytest.mark.parametrize("signs", ["01", "−+"])
def test_patterns_in_one_cell(signs):
    frame = survey(2, n=300, size=3)
    patterns = labelled(frame, signs).agg("".join, axis=1).rename("pattern")
    assert_same(read_text(patterns.value_counts().to_csv()), frame, names=False)


def test_two_columns_of_counts():
    table = survey(2, n=900, size=4).value_counts().rename("spring").reset_index()
    table["autumn"] = table.spring[::-1].to_numpy() + 1
    error = refusal(csv(table))
    assert "spring and autumn" in str(error) and error.argument == "counts"
    data = read(table, counts="autumn")
    assert (data.n, len(data.items)) == (916, 4)


def test_counts_of_repeated_patterns_are_asked_about():
    frame = survey(2, n=900, size=4)
    table = frame.assign(sex=np.arange(900) % 2).value_counts().reset_index()
    assert refusal(csv(table)).argument == "counts"
    assert_same(read(table, counts="count"), frame)


@pytest.mark.parametrize("n", [30, 900])
@pytest.mark.parametrize(
    ("damage", "cause"),
    [(",7\n", "more cells"), (",7,7,7\n", "more cells"), ('\n"', "quotation mark")],
)
def test_broken_rows_are_refused(n, damage, cause):
    lines = csv(survey(n=n)).splitlines(keepends=True)
    lines[-5] = lines[-5].replace("\n", damage)
    with pytest.raises(InputError, match=cause):
        read_text("".join(lines))


@pytest.mark.parametrize("separator", [",", " "])
@pytest.mark.parametrize(
    "first",
    [
        {"id": range(40)},
        {"Timestamp": [f"2026-03-01T09:{minute:02}" for minute in range(40)]},
        {"speed": np.arange(40) / 7},
        {"speed": np.arange(40) / -7},
    ],
)
def test_a_header_that_has_lost_a_separator_is_not_taken_for_that_of_r(first, separator):
    frame = survey(n=40)
    table = pd.DataFrame(first).join(frame)
    head, _, body = csv(table, sep=separator).partition("\n")
    with pytest.raises(InputError, match="A name may be missing"):
        read_text("".join(head.rsplit(separator, 1)) + "\n" + body)
    if "speed" not in first:
        data = read_text(table.to_csv(sep=separator, index_label=False))
        assert_same(data, frame)
        assert "one name short" in data.notes[0]


def as_pairs(frame):
    pairs = frame.corr().stack().rename_axis(["x", "y"]).rename("r").reset_index()
    return pairs.assign(low=np.tanh(pairs.r - 0.2), high=np.tanh(pairs.r + 0.2))


@pytest.mark.parametrize(
    ("reshape", "cause"),
    [
        (lambda frame: frame.describe(), "rows hold statistics"),
        (as_pairs, "each pair of items"),
        (lambda frame: frame.set_axis(range(frame.shape[1]), axis=1).melt(), "each answer"),
    ],
)
def test_rows_that_are_not_respondents_are_refused(reshape, cause):
    with pytest.raises(InputError, match=cause):
        read_text(reshape(survey(n=40)).to_csv())


def test_numbers_that_may_be_thousands():
    frame = (survey(None) * 20).round().astype(int)
    text = csv(frame.map("{:,}".format), sep="\t")
    assert refusal(text).argument == "decimal"
    assert_same(read_text(text, decimal="."), frame)
    assert_same(read_text(text.replace(",", "."), decimal=","), frame)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "empty"),
        ("a,b,c\n", {}, "no table"),
        ("a\n1\n2\n3\n", {}, "two or more items"),
        ("a,b,c,d\n0,1,1,0\n1,0,1,1\n1,1,0,1\n", {}, "too few respondents"),
        (csv(survey()), {"items": ["q1", "q22"]}, "Did you mean 'q2'"),
        (csv(survey()), {"items": ["q1", "Q1"]}, "twice"),
        (csv(survey()), {"n": 81}, "80 complete respondents"),
        (csv(survey()), {"decimal": ";"}, "must be"),
        (csv(survey()), {"levels": ["low", "high"]}, "no column"),
        (csv(survey(None)), {"counts": "q1"}, "whole numbers"),
        (csv(changed(survey(None), "q1", [2], np.inf)), {}, "inf"),
    ],
    ids=range(11),
)
def test_unusable_input_names_the_cause(text, options, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text, **options)


def test_columns_beside_numbered_items_must_be_named_or_answered_like_them():
    frame, rng = survey(), np.random.default_rng(5)
    data = read(frame.assign(pets=rng.integers(0, 4, 80), tired=rng.integers(1, 6, 80)))
    assert data.items == (*frame.columns, "tired")
    assert data.left_out == (("pets", "neither named nor answered like q1"),)


def test_two_scales_in_one_file_are_pointed_out():
    both = pd.concat([survey().add_prefix("a"), survey(seed=2).add_prefix("b")], axis=1)
    assert "aq1 to aq5 and bq1 to bq5" in repr(read(both))


@pytest.mark.parametrize("labels", [range(1, 6), AGREE])
def test_items_named_like_answers_below_a_long_title(labels):
    frame = survey(size=4).set_axis(["happy", "confident", "good", "n"], axis=1)
    text = "One, two, three, four, five, six, seven\n\n" + csv(labelled(frame, labels))
    assert_same(read_text(text), frame)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (survey(2, 500, 3).value_counts(normalize=True).reset_index(), "gives their shares"),
        (survey(2, 300, 9).value_counts().rename("k").reset_index(), "counts='k'"),
        (survey(2).map({1: "", 2: "x"}.get), "if an empty cell means no"),
        (survey().T, "transposing"),
        (pd.DataFrame([[30, 10], [10, 40]], ["yes", "no"], ["yes", "no"]), "cross-tabulation"),
    ],
)
def test_tables_of_another_layout_are_explained(table, cause):
    with pytest.raises(InputError, match=cause):
        read(table)


@pytest.mark.parametrize("n", [40, 900])
def test_two_stray_quotation_marks_do_not_swallow_the_rows_between(n):
    lines = csv(survey(n=n).assign(remark="fine")).splitlines(keepends=True)
    for row in -20, -5:
        lines[row] = lines[row].replace("fine", '"fine')
    with pytest.raises(InputError, match="quotation mark"):
        read_text("".join(lines))


@pytest.mark.parametrize("separator", ",;\t")
def test_a_first_column_of_recurring_letters_is_no_matrix(separator):
    for seed in range(8):
        frame, rng = survey(n=20, size=4, seed=seed), np.random.default_rng(seed)
        front = pd.DataFrame({"Gender": rng.choice(list("fmd"), 20)})
        text = csv(pd.concat([front, frame], axis=1).assign(comment="ok, then"), sep=separator)
        assert_same(read_text("Study 1\n\n" + text), frame)


def test_scales_of_five_and_seven_labels_keep_their_own_spacing():
    seven = [*AGREE[:2], "Somewhat disagree", AGREE[2], "Somewhat agree", *AGREE[3:]]
    short, long = survey(5, 200), survey(7, 200, seed=2).add_prefix("b")
    both = pd.concat([labelled(short, AGREE), labelled(long, seven)], axis=1)
    assert_same(read(both), pd.concat([short, long], axis=1))


@pytest.mark.parametrize("entry", ["cancer", "John", 52000])
def test_what_one_respondent_typed_is_not_quoted(entry):
    error = refusal(csv(changed(survey(), "q1", [3], entry)))
    assert "row 5" in str(error) and str(entry) not in str(error)


def test_remarks_that_end_in_numbers_are_free_text():
    frame = survey()
    assert_same(
        read(frame.assign(x=[f"secret ({i % 20})" if i < 22 else "" for i in range(80)])), frame
    )


def test_one_answer_settles_several_duplicates():
    frame = survey()
    text = csv(frame.assign(q2r=6 - frame.q2, q4r=6 - frame.q4))
    assert_same(read_text(text, items=refusal(text).value), frame)


def test_the_order_of_answer_codes_is_offered_but_not_assumed():
    frame = survey(3)
    text = csv(labelled(frame, ["AO01", "AO02", "AO03"]))
    assert_same(read_text(text, levels=refusal(text).value), frame)


def test_background_under_codes_of_its_own_is_left_out_or_pointed_out():
    frame, rng = survey(size=6), np.random.default_rng(5)
    data = read(frame.assign(SD01=rng.integers(1, 4, 80), SD02=rng.integers(1, 6, 80)))
    assert data.left_out == (("SD01", "neither named nor answered like q1"),)
    assert "not named like q1: SD02" in repr(data)


def test_a_quotation_mark_left_open_in_two_columns_loses_no_row():
    with pytest.raises(InputError, match="quotation mark"):
        read_text(csv(survey(size=2), sep=" ") + '"1 2\n3 4\n')


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("quoting", [0, 1])
def test_a_wide_export_whose_questions_hold_every_separator(separator, quoting):
    frame = survey(size=60).add_prefix('Lately, at home; or "away" | how, if at all, is it so? ')
    assert_same(read_text(csv(labelled(frame, AGREE), sep=separator, quoting=quoting)), frame)
