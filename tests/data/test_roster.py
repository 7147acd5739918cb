import openpyxl
import pytest

from stargraphs.data.roster import Student, parse_roster, read_roster
from stargraphs.errors import InputError

CLEAN = "username,name\nzk1,Zoë Kühn\nab2,Student Two\n"
BOTH = [("zk1", "Zoë Kühn"), ("ab2", "Student Two")]


def found(content):
    content = content if isinstance(content, bytes) else content.encode()
    return [(student.id, student.name) for student in parse_roster(content)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Statistics II, spring;\n;\n USER NAME ;Name\n;\nZK1 ; Zoë  Kühn\n\nAb2;Student Two\n;\n",
        "Statistics II, spring, group 3\n\nUsername;Name\nzk1;Zoë Kühn\nab2;Student Two",
        "Class list\nStudent\n" + CLEAN,
        "Name,First name,Login\nKühn,Zoë,zk1\nTwo,Student,ab2\n",
        "No.,Surname,Given name,E-mail\n1,Kühn,Zoë,ZK1@example.org\n2,Two,Student,ab2@example.org",
        "Student,ID,SIS Login ID\n  Points Possible,,\nZoë Kühn,51,zk1\nStudent Two,52,ab2\n",
        "Name,Username,Student ID\nZoë Kühn,,zk1\nStudent Two,,ab2\n",
        "username,name\nzk1,Zoë Kühn\nusername,name\nab2,Student Two\n",
    ],
)
def test_a_roster_as_it_is_really_saved(content):
    assert found(content) == BOTH


@pytest.mark.parametrize(
    "content",
    [
        "Name\nOne, Student\nTwo, Student\n",
        'Name\n"One, Student"\n"Two, Student"\n',
        "Spring term\n\nFull name\nOne, Student\nTwo, Student\n",
        "Name;Group\nOne, Student;a\nTwo, Student;b\n",
    ],
)
def test_names_alone_give_the_ids(content):
    assert found(content) == [("one-student", "One, Student"), ("two-student", "Two, Student")]


def test_a_single_column_keeps_spaces_and_leading_zeros():
    assert found("Full name\nStudent One\nTwo\n") == [
        ("student-one", "Student One"),
        ("two", "Two"),
    ]
    assert found("Student number\n007\n010\n") == [("007", "007"), ("010", "010")]


def test_a_large_class_is_read_whole():
    rows = "".join(f"s{n};Student {n};{n}\n" for n in range(2000))
    students = parse_roster(f"Login;Name;ID\n{rows}".encode())
    assert (len(students), students[-1]) == (2000, Student("s1999", "Student 1999", ("1999",)))


def test_an_id_is_safe_in_a_path():
    assert found("username,name\n../../x,=1+1\n-y/z,<b>\n") == [("x", "=1+1"), ("y-z", "<b>")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no header"),
        ("zk1,Zoë Kühn\nab2,Student Two\n", "no header"),
        ("username,name\n", "0 students"),
        (CLEAN + "ZK1,Again\n", r"zk1 \(rows 2 and 4\)"),
        (CLEAN + ",Nobody\n", "row 4 .* no username"),
        (CLEAN + "2 students in all,\n", "row 4 .* cannot be an id"),
        (CLEAN + "c3,Three, Student\n", "Row 4"),
        (CLEAN + 'c3,"Three\nd4,Four\n', "Row 4"),
        ("Name\n学生\n", "Latin"),
        ("name,Name\na,b\n", "two columns"),
    ],
)
def test_a_doubtful_roster_gets_a_message(content, message):
    with pytest.raises(InputError, match=message):
        found(content)


@pytest.mark.parametrize(("name", "message"), [("no.csv", "cannot be opened"), ("a.ods", "CSV")])
def test_a_file_that_cannot_be_read(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        read_roster(tmp_path / name)


def test_a_workbook_gives_what_its_csv_gives(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Spring term"], [], ["Student ID", "Name"], [20270001, "Zoë Li"], [], [7, "B, A"]]:
        book.active.append(row)
    book.save(tmp_path / "Class.XLSX")
    expected = parse_roster('Student ID,Name\n20270001,Zoë Li\n7,"B, A"'.encode())
    assert read_roster(tmp_path / "Class.XLSX") == expected
    assert [student.id for student in expected] == ["20270001", "7"]
    with pytest.raises(InputError, match="not a readable workbook"):
        parse_roster(b"Name\nA", ".xlsx")
