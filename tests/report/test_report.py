import functools
import json
import re
from base64 import b64decode
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import stargraphs as sg
from stargraphs.report.findings import Findings
from stargraphs.report.tables import in_parts, matrix_tables
from tests.data.surveys import changed, survey, with_background

SAMPLES = Path(__file__).with_name("samples")
ODD = ["<b>x</b>", "$a_1$", "=1+1", "@SUM(A1)", "睡眠\x1b", '"><script>']


class Page(HTMLParser):
    """The tags of a page, the text of its blocks, and its tables as lists of rows."""

    def __init__(self, report):
        super().__init__()
        self.tags, self.texts, self.tables = [], [""], []
        self.feed(report.to_html())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag not in ("b", "i", "span"):
            self.texts.append("")
        if tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self.tables[-1].append([])

    def handle_data(self, text):
        self.texts[-1] += text

    def handle_endtag(self, tag):
        if tag in ("td", "th"):
            self.tables[-1][-1].append(self.texts[-1])

    @property
    def figures(self):
        sources = (attributes["src"] for tag, attributes in self.tags if tag == "img")
        return [ElementTree.fromstring(b64decode(src.partition(",")[2])) for src in sources]


@functools.cache
def built_in(name):
    return sg.Report(getattr(sg.datasets, name)())


def test_the_tables_hold_the_papers_numbers():
    items, fit, correlations, _ = Page(built_in("depression")).tables
    assert [row[3] for row in items] == ["Loading", "0.755", "0.772", "0.743", "0.762"]
    assert ["χ², unadjusted", "22.25", "2", "< 0.001"] in fit
    assert ["G², two latent classes", "51.78", "6", "< 0.001"] in fit
    assert correlations[2] == ["2. dispirited", "0.62", "1.00", "0.26", "0.20"]


def test_means_and_alpha_are_those_of_the_reversed_answers():
    frame = survey()
    items, fit, *_ = Page(sg.Report(frame.assign(q2=6 - frame.q2))).tables
    assert items[2][:3] == ["q2 (R)", f"{frame.q2.mean():.2f}", f"{frame.q2.std():.2f}"]
    alpha = 5 / 4 * (1 - frame.var().sum() / frame.sum(axis=1).var())
    assert ["Cronbach’s alpha", f"{alpha:.3f}", "", ""] in fit


def test_the_page_is_self_contained():
    page = Page(built_in("fights"))
    assert not {tag for tag, _ in page.tags} & {"script", "link", "iframe", "object", "a"}
    assert all(a["src"].startswith("data:") and a["alt"] for t, a in page.tags if t == "img")
    assert not re.search(r"url\(|@import|https?:", built_in("fights").to_html())
    assert len(page.figures) == 3


@pytest.mark.parametrize("names", [ODD, ["=1", "+a", "-b", "@c", "<b", "$d"]])
@pytest.mark.fault
def test_names_stay_text(names):
    data = sg.read(survey(size=6).set_axis(names, axis=1), items="*")
    page = Page(sg.Report(data, title="=2+2 </title><script>"))
    assert "script" not in {tag for tag, _ in page.tags}
    assert all(name in row[0] for name, row in zip(names, page.tables[0][1:], strict=True))
    in_body = page.texts[page.texts.index("Do these items form a scale?") :]
    assert not [text for text in in_body if text.strip().startswith(tuple("=+-@"))]
    drawn = "".join(page.figures[0].itertext())
    assert all(name in drawn for name in names[:3])


def test_no_row_and_no_path(tmp_path):
    frame = survey(None)
    with_background(frame).to_csv(tmp_path / "pilot.csv", index=False)
    report = sg.Report(sg.read(tmp_path / "pilot.csv"))
    said = "".join([*Page(report).texts, report.to_json(), repr(report)])
    assert "pilot.csv" in said
    assert not re.search(f"secret|{re.escape(tmp_path.name)}|the argument", report.to_html())
    assert "secret" not in said
    for row in frame.to_numpy():
        assert sum(f"{value:.2f}" in said for value in row) < 3


@pytest.mark.parametrize(
    ("name", "said", "unsaid"),
    [
        ("depression", "1,008|phi|Satorra|latent classes|third item|omega", "reversed t|explorat"),
        ("fights", "reversed temper|alcohol was held|alpha|exploratory", "Satorra|latent|searched"),
        ("harman", "correlation matrix|Gaussian items|exhaustively", "phi|Satorra|√|coarse|third"),
        ("marks", "covariance matrix|n = 88|Bartlett", "listwise|exploratory|bootstrap"),
        ("lienert", "no overall test|third item", "χ²"),
    ],
)
def test_the_methods_name_only_what_was_done(name, said, unsaid):
    methods = built_in(name).methods
    assert [part for part in said.split("|") if part not in methods] == []
    assert not re.search(unsaid, methods)


def test_the_methods_follow_deletion_recoding_and_the_bootstrap():
    data = sg.read(changed(survey(), "q1", [0, 1], None)).recode("q3")
    methods = sg.Report(sg.check_scale(data, bootstrap=200)).methods
    for part in "2 of 80", "Before the analysis we reversed q3", "200 Bollen–Stine":
        assert part in methods
    assert "Bartlett" not in methods
    assert not re.search(
        "χ²|Bonferroni|ruled out", sg.Report(sg.datasets.marks().correlation).methods
    )


@pytest.mark.parametrize(
    "data",
    [
        np.array([[1.0]]),
        np.array([[1, 0.5], [0.5, 1]]),
        [0.8, 0.7, 0.4],
        [0.3, 0.3, -0.3],
        [0.5, 0.5, 0.0],
        np.eye(4),
    ],
)
def test_degenerate_scales_are_reported_in_every_form(data):
    report = sg.Report(data, n=100)
    assert json.loads(report.to_json(), parse_constant=pytest.fail) == report.to_dict()
    said = " ".join(Page(report).texts) + repr(report)
    assert said.count(f"Verdict: {report.check.verdict}") == 2
    assert not re.search(r"\b(nan|None|inf)\b", said)


def test_a_wide_matrix_loses_no_cell_when_it_is_split():
    for exhibit in matrix_tables(Findings(sg.check_scale(survey(size=21, n=200)))):
        parts = [part.to_pandas().stack().dropna().to_dict() for part in in_parts(exhibit.table)]
        joined = {place: value for part in parts for place, value in part.items()}
        assert len(parts) > 1
        assert joined == exhibit.table.to_pandas().stack().dropna().to_dict()


def test_json_keeps_every_field_of_the_saved_sample():
    def assert_kept(old, new):
        if isinstance(old, dict):
            for name in old:
                assert_kept(old[name], new[name])
        elif isinstance(old, list) and old:
            assert_kept(old[0], new[0])
        else:
            assert type(old) is type(new)

    new = built_in("fights").to_dict()
    assert_kept(json.loads((SAMPLES / "fights-1.json").read_bytes()), new)
    assert new["fit"]["standard_errors"][2] is None
    assert new["correlation"][0][2] == -new["recoded_correlation"][0][2] < 0


def test_only_an_unedited_report_is_replaced(tmp_path):
    path, report = tmp_path / "out.html", built_in("fights")
    path.write_bytes((SAMPLES / "two-items-1.html").read_bytes())
    assert report.save(path).read_text("utf-8") == report.to_html()
    for content in b"", b"a,b\n1,0\n", path.read_bytes().replace(b"Methods", b"My methods"):
        path.write_bytes(content)
        with pytest.raises(sg.InputError, match="so it is kept"):
            report.save(path)
        assert path.read_bytes() == content
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "cause"), [("", "folder"), ("out.pdf", r"\.html"), ("no/out.html", "no folder")]
)
def test_an_impossible_place_is_refused(tmp_path, name, cause):
    with pytest.raises(sg.InputError, match=cause):
        built_in("fights").save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_the_earlier_report(tmp_path, monkeypatch):
    path = built_in("fights").save(tmp_path / "out.html")

    def fill(draft, content):
        draft.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(sg.InputError, match="No space"):
        built_in("depression").save(path)
    assert [each.read_text("utf-8") for each in tmp_path.iterdir()] == [
        built_in("fights").to_html()
    ]
