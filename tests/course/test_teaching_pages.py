"""The syllabus and the glossary are written by hand, and must agree with the lessons."""

import functools
import itertools
import re

import pytest

import stargraphs as sg
from course import build
from stargraphs.exercises.key import lesson_names, load_key
from stargraphs.lectures.deck import DECKS, load_deck

COURSE = build.ROOT / "course"
LESSONS = {name[:2]: name for name in lesson_names()}
# Bold words that name a control, an item or a row of a table.
NO_TERMS = {"empty", "item 1", "item 2", "keep", "reverse", "star", "temper", "unhappy"}


def rows(page, heading):
    """The cells of the first table under a heading."""
    lines = (COURSE / page).read_text("utf-8").partition(f"# {heading}\n")[2].splitlines()
    lines = itertools.dropwhile(lambda line: not line.startswith("|"), lines)
    table = list(itertools.takewhile(bool, lines))[2:]
    assert table
    return [[cell.strip() for cell in line[1:-1].split("|")] for line in table]


def slide_minutes(lesson):
    return [page.minutes for page in load_deck(DECKS / f"{LESSONS[lesson]}.json")]


def clock(time):
    hours, minutes = time.split(":")
    return 60 * int(hours) + int(minutes)


@pytest.mark.parametrize(
    ("path", "length"), [("One 90-minute lecture", 90), ("A one-day workshop", 8 * 60)]
)
def test_a_timetable_adds_up_and_has_room_for_what_it_names(path, length):
    table = rows("syllabus.md", path)
    assert clock(table[-1][0]) - clock(table[0][0]) == length
    for (start, minutes, what, _), (end, *_) in itertools.pairwise(table):
        assert clock(end) - clock(start) == int(minutes), what
        if chosen := re.fullmatch(r"Slides (\d\d): (.+)", what):
            spans = re.findall(r"(\d+)(?:–(\d+))?", chosen[2])
            each = slide_minutes(chosen[1])
            assert sum(sum(each[int(a) - 1 : int(b or a)]) for a, b in spans) == int(minutes), what
        elif what.startswith("Slides"):
            assert sum(slide_minutes(what[-2:])) <= int(minutes), what
        elif what.startswith("Notebook"):
            assert load_key(LESSONS[what[-2:]]).minutes <= int(minutes), what


def test_six_weeks_take_every_lesson_once_in_lectures_of_90_minutes():
    taken = []
    for week, lessons, slides, notebooks, _ in rows("syllabus.md", "Six weeks"):
        numbers = lessons.split(", ")
        assert sum(sum(slide_minutes(n)) for n in numbers) == int(slides) <= 90, week
        assert sum(load_key(LESSONS[n]).minutes for n in numbers) == int(notebooks), week
        taken += numbers
    assert taken == list(LESSONS)


def stem(term):
    return term.lower().removeprefix("the ").rstrip(".s")


def bold(lesson):
    """What a student reads in bold. The keys hold the questions and reveals."""
    notebook = build.ROOT / "lessons" / f"{LESSONS[lesson]}.ipynb"
    text = notebook.read_text("utf-8") + load_key(LESSONS[lesson]).to_json()
    return set(re.findall(r"\*\*([\w][\w -]*\.?)\*\*", text))


def test_the_glossary_has_every_term_and_names_the_lesson_that_defines_it():
    entries = {stem(t.strip("*")): n.strip("[]") for t, _, n in rows("glossary.md", "Glossary")}
    terms = {lesson: bold(lesson) for lesson in LESSONS}
    misplaced = [term for term, n in entries.items() if term not in map(stem, terms[n])]
    missing = [
        (term, lesson)
        for lesson in LESSONS
        for term in sorted(terms[lesson] - NO_TERMS)
        if term[0].islower() and stem(term) not in entries
    ]
    assert (misplaced, missing) == ([], [])


@pytest.mark.parametrize("page", ["README.md", "syllabus.md", "glossary.md"])
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\](?:\(|: )([^)#\s]+)", (COURSE / page).read_text("utf-8"))
    assert targets and [each for each in targets if not (COURSE / each).exists()] == []


def test_the_summary_is_current_and_right_about_its_graph():
    assert build.update(build.summary(), write=False, lesson="") == []
    graph = sg.RegressionGraph("A -> Y; B -> Y; A <-> B; U -> A; W -> B; U -- W")
    assert graph.is_separated("Y", "U", ["A", "B", "W"]) and graph.is_separated("A", "W", "U")
    assert graph.is_separated("U", "B", "W") and not graph.is_separated("U", "B", ["W", "A"])


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_controls_that_a_lesson_names_are_still_so_called(lesson):
    source = (COURSE / "lessons" / f"{LESSONS[lesson]}.md").read_text("utf-8")
    steps = "\n".join(re.findall(r"^\d\. \w.+", source, flags=re.MULTILINE))
    asked = re.findall(r"\*\*([A-Z][\w :]*\w)\*\*", steps)
    assert [name for name in asked if name not in widget_code()] == []


@functools.cache
def widget_code():
    package = build.ROOT / "widgets/stargraphs"
    folders = [package / "scenes", package / "live"]
    return "".join(path.read_text("utf-8") for each in folders for path in each.rglob("*.py"))
