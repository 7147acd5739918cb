"""What each action of ``stargraphs hub`` does, and says to the teacher."""

import ipaddress
import os
import re
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from stargraphs import handout
from stargraphs.cli import console
from stargraphs.data.roster import WORKBOOKS, read_roster
from stargraphs.errors import InputError
from stargraphs.hub import DEFAULT_FOLDER, exchange, prerequisites, problem_sets, running
from stargraphs.hub.classroom import (
    Classroom,
    Student,
    as_login,
    dated,
    give_to_teacher,
    write_table,
)
from stargraphs.shell import command_line
lazy from stargraphs.exercises.key import lesson_names, load_key
lazy from stargraphs.exercises.log import SUFFIX
lazy from stargraphs.hub.progress import overview, table, tallies

ROSTER_SUFFIXES = (".csv", ".tsv", ".txt", ".ods", *WORKBOOKS)


def perform(options: Namespace) -> int:
    classroom = Classroom(options.folder)
    if options.action != "start" and not classroom.register.exists():
        raise InputError(
            f'There is no class in {classroom.folder}. Start one with "stargraphs hub ROSTER", '
            "or name its folder with --folder."
        )
    actions: dict[str, Callable[[Classroom, Namespace], int | None]] = {
        "start": start,
        "add": add,
        "reset": reset,
        "remove": remove,
        "list": list_class,
        "update": update,
        "hand-out": hand_out,
        "collect": collect,
        "progress": progress,
    }
    return actions[options.action](classroom, options) or 0


def say(text: str) -> None:
    """Names and answers come from students, and must not steer the teacher's terminal."""
    console.say(text, sys.stdout)


def start(classroom: Classroom, options: Namespace) -> None:
    ip, url = address(options)
    names = _names(options.roster) if options.roster else {}
    if not names and not classroom.register.exists():
        raise InputError(f"There is no class in {classroom.folder} yet. Name a roster file.")
    near = [Path.cwd(), *([Path(options.roster)] if options.roster else [])]
    prerequisites.refuse(
        [
            *prerequisites.programs(),
            *prerequisites.installation(),
            *prerequisites.solutions(*near),
            *prerequisites.place(classroom.folder),
        ]
    )
    settings = {
        "URL": url,
        "TLS_CERT": str(Path(options.tls_cert).absolute()) if options.tls_cert else "",
        "TLS_KEY": str(Path(options.tls_key).absolute()) if options.tls_key else "",
        "BEHIND_PROXY": "1" if options.behind_proxy else "",
        "IDLE_MINUTES": str(options.idle_minutes),
        "MEMORY": f"{round(options.memory * 1024)}M",
    }
    classroom.create()
    with running.claimed(classroom):
        prerequisites.refuse(
            prerequisites.listening(ip, options.port, options.tls_cert, options.tls_key)
        )
        if not running.is_compiled():
            say("Compiling the libraries, once, so that students' servers start quickly.")
            running.compile_libraries()
        new, students = classroom.enrol(names, options.prefix), classroom.students()
        say(f"Students: {len(students)}, of whom {len(new)} new.")
        if names and (absent := [login for login in students if login not in names]):
            say(f"Not on this roster, but still in the class: {', '.join(absent)}")
        say(f"Their passwords are in {classroom.credentials}, which only you can read.")
        running.serve(classroom, settings, lambda: say(f"The hub is at {url} (Ctrl+C stops it)."))


def address(options: Namespace) -> tuple[str, str]:
    """The IP address and the URL at which to listen. Passwords never cross a network in clear."""
    if bool(options.tls_cert) != bool(options.tls_key):
        raise InputError("TLS needs both --tls-cert and --tls-key.")
    text = options.ip or ("0.0.0.0" if options.tls_cert else "localhost")
    try:
        ip = ipaddress.ip_address("127.0.0.1" if text == "localhost" else text)
    except ValueError:
        raise InputError(f"--ip takes an address such as 127.0.0.1, not {text!r}.") from None
    if not (ip.is_loopback or options.tls_cert or options.behind_proxy):
        raise InputError(
            f"On {ip}, passwords would cross the network unencrypted. Give --tls-cert and "
            "--tls-key, or --behind-proxy if another server provides HTTPS."
        )
    if not 0 < options.port < 65536:
        raise InputError("--port takes a number from 1 to 65535.")
    if not re.fullmatch(r"[\w/-]*", options.base_url, re.ASCII):
        raise InputError(f"--base-url takes a path such as /stargraphs/, not {options.base_url!r}.")
    host, path = f"[{ip}]" if ip.version == 6 else ip, re.sub("/+", "/", f"/{options.base_url}/")
    return str(ip), f"http{'s' * bool(options.tls_cert)}://{host}:{options.port}{path}"


def _names(roster: Path | str) -> dict[str, str]:
    return {student.id: student.name for student in read_roster(roster)}


def add(classroom: Classroom, options: Namespace) -> None:
    path = Path(options.who)
    if path.is_file() or "/" in options.who or path.suffix.lower() in ROSTER_SUFFIXES:
        new = classroom.enrol(_names(path), options.prefix)
        say(f"New students: {len(new)}. Their passwords are in {classroom.credentials}.")
    else:
        login = as_login(options.who)
        new = classroom.enrol({login: options.name or options.who}, options.prefix)
        if not new:
            raise InputError(f'{login} is in the class already. For a new password, use "reset".')
        say(f"{login} can sign in now, with the password {new[login]}")
    if new and (earlier := problem_sets.handed_out(classroom)):
        say(f"Newcomers get a problem set when you hand it out again: {', '.join(earlier)}")


def reset(classroom: Classroom, options: Namespace) -> None:
    login = classroom.student(options.login).login
    say(f"The new password of {login} is {classroom.reset(login)}")
    running.sign_out(classroom, login)


def remove(classroom: Classroom, options: Namespace) -> None:
    everyone = classroom.students().values()
    leaving = everyone if options.everyone else [classroom.student(options.login)]
    for login, place in classroom.dismiss(leaving).items():
        say(f"Removed {login}. Their files are kept in {place}")
        running.sign_out(classroom, login)


def list_class(classroom: Classroom, options: Namespace) -> None:
    rows = [(each.login, each.account, each.name) for each in classroom.students().values()]
    for login, account, name in [("login", "system account", "name"), *rows]:
        say(f"{login:30} {account:32} {name}")


def update(classroom: Classroom, options: Namespace) -> int:
    prerequisites.refuse(prerequisites.installation())
    return _for_everyone(
        classroom, lambda each: exchange.deliver(classroom.account(each)), "The lessons"
    )


def hand_out(classroom: Classroom, options: Namespace) -> int:
    prerequisites.refuse(prerequisites.installation())
    name, archives = problem_sets.prepare(classroom, options.what, options.course)
    give_to_teacher(classroom.teacher)
    folder = f"{problem_sets.FOLDER}/{name}"

    def deliver(student: Student) -> str:
        if student.login not in archives:
            return "The set has no notebook for this login."
        return exchange.deliver(classroom.account(student), folder, archives[student.login])

    status = _for_everyone(classroom, deliver, folder)
    where = () if options.folder == DEFAULT_FOLDER else ("--folder", classroom.folder)
    say(f"To collect the work: {command_line('stargraphs', 'hub', 'collect', name, *where)}")
    return status


def _for_everyone(classroom: Classroom, deliver: Callable[[Student], str], what: str) -> int:
    students = list(classroom.students().values())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        reasons = list(pool.map(deliver, students))
    for student, reason in zip(students, reasons, strict=True):
        if reason:
            say(f"{student.login}: {reason}")
    say(f"{what} reached {reasons.count('')} of {len(students)} students.")
    return int(any(reasons))


def collect(classroom: Classroom, options: Namespace) -> None:
    name = problem_sets.find_handed_out(classroom, options.what)
    target = dated(classroom.teacher / "collected" / name)
    target.mkdir(parents=True)
    students = classroom.students()
    for login, student in students.items():
        _fetch(classroom, student, f"{problem_sets.FOLDER}/{name}", target / login)
    missing = [login for login in students if not (target / login).exists()]
    say(f"Collected the work of {len(students) - len(missing)} of {len(students)} into {target}")
    if missing:
        say(f"Nothing from: {', '.join(missing)}")
    say("Grading runs the students' code. Do it on another machine, and never as root.")
    give_to_teacher(classroom.teacher)


def _fetch(
    classroom: Classroom, student: Student, folder: str, target: Path, pattern: str | None = None
) -> None:
    for note in exchange.fetch(classroom.account(student), folder, target, pattern):
        say(f"{student.login}: {note}")


def progress(classroom: Classroom, options: Namespace) -> None:
    lessons, students = lesson_names(), classroom.students()
    if options.lesson:
        lessons = [Path(handout.find_lesson(options.lesson, handout.course_folder())).stem]
    with tempfile.TemporaryDirectory() as copies:
        folders = {login: Path(copies, login) for login in students}
        for login, student in students.items():
            _fetch(classroom, student, "", folders[login], f"*{SUFFIX}")
        found, notes = tallies([load_key(lesson) for lesson in lessons], folders)
    write_table(classroom.teacher / "progress.csv", table(found))
    say("\n".join([f"Students: {len(students)}", *notes, *overview(found)]))
    say(f"\nEach student's standing is in {classroom.teacher / 'progress.csv'}")
