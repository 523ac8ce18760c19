"""What marking is asked, and what it answers. Both travel between processes as JSON."""

from typing import NamedTuple

from puzzlelib.wording import later

# Files hold them in English. They are translated only for the terminal.
PASSED, NOT_YET = later("passed"), later("not yet")
NOT_ATTEMPTED, ERROR = later("not attempted"), later("error")


class Options(NamedTuple):
    seconds: int = 20  # for one statement
    homework: str = ""  # the path of a teacher's file of exercises
    show_hidden: bool = False
    show_repairs: bool = False
    explain: bool = True  # whether to seek the cause of a failure


class Job(NamedTuple):
    path: str
    is_script: bool = False
    folder: str = ""  # where it stands among its `beside`
    beside: dict[str, str] = {}  # noqa: RUF012 - from a relative name to the file's path


class Mark(NamedTuple):
    exercise: str  # "" if the file cannot be marked
    outcome: str
    mistake: str = ""
    message: str = ""  # for the teacher, so it may tell of a hidden case
    text: str = ""  # the report for the student
    html: str = ""  # the same
    code: str = ""  # the definition that was judged, with its lines numbered
    is_blank: bool = False  # whether a file that is not marked is merely without exercises
