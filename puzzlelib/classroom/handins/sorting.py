"""Sorts the files into work to mark, files that the work uses, and files that cannot be marked."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from puzzlelib.classroom import handout
from puzzlelib.classroom.handins.senders import HandIn
from puzzlelib.classroom.marking.cells import read_work
from puzzlelib.classroom.marking.marks import Job
from puzzlelib.wording import say

_IMPORT = re.compile(r"(?m)(?:\bimport|\bfrom|%run|'run',)[ \t]+([^\n#]+)")
_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz")


class Item(NamedTuple):
    hand_in: HandIn
    job: Job | None  # if it is to be marked
    reason: str = ""  # why it is not
    is_harmless: bool = False  # whether nobody need look at it if it gets no marks


def sort(hand_ins: Sequence[HandIn], scripts: bool = True) -> list[Item]:
    """Without `scripts`, a .py file is only ever a helper."""
    kinds = {it: _kind_of(it) for it in hand_ins}
    nearby: dict[object, list[HandIn]] = defaultdict(list)
    for it in (
        it for it in hand_ins if it.file.path and kinds[it] != "notebook" and not it.is_receipt
    ):
        nearby[it.sender].append(it)
        if not (it.sender.lms or it.sender.number):  # The teacher may have put it there for all.
            for depth in range(max(len(it.file.parts) - 3, 0), len(it.file.parts)):
                nearby[it.file.parts[:depth]].append(it)
    jobs: dict[HandIn, Job] = {}
    users: dict[HandIn, HandIn] = {}  # of each helper
    for it in hand_ins:
        if kinds[it] == "notebook" or (kinds[it] == "script" and scripts):
            jobs[it], helpers = _job_for(
                it, kinds[it] == "script", nearby[it.file.parts[:-1]], nearby[it.sender]
            )
            users |= dict.fromkeys(helpers, it)
    markable = {it.sender for it in jobs if kinds[it] == "notebook"}
    items = []
    for it in hand_ins:
        if it in users:  # A helper may hold answers too, if it is the sender's own.
            reason = say("It is used by {file}.", file=users[it].file.label)
            is_own = it.sender in markable or it.sender == users[it].sender
            items.append(Item(it, jobs.get(it) if is_own else None, reason, True))
        else:
            items.append(Item(it, jobs[it]) if it in jobs else Item(it, None, *_reason_for(it)))
    return items


def _kind_of(hand_in: HandIn) -> str:
    """By its name or, since browsers and mail programs change endings, by how it begins."""
    name, path = hand_in.file.parts[-1].lower(), hand_in.file.path
    if not path:
        return ""
    with suppress(OSError), path.open("rb") as file:
        start = b"".join(file.read(160).replace(b"\0", b"").split()).lstrip(b"\xef\xbb\xbf\xfe\xff")
        if start.startswith((b'{"cells":', b'{"nbformat":', b'{"metadata":{"kernelspec"')):
            return "notebook"
    if name.endswith((".py", ".py.txt")):
        return "script"
    return "notebook" if name.endswith(".ipynb") else ""


def _job_for(
    work: HandIn, is_script: bool, in_folder: list[HandIn], own: list[HandIn]
) -> tuple[Job, list[HandIn]]:
    """Only the files that its code names are laid beside it, and those that they name."""
    assert work.file.path
    folder = PurePosixPath(*work.own[:-1])
    places = {it: folder.joinpath(*it.file.parts[len(work.file.parts) - 1 :]) for it in in_folder}
    # Of two helpers with one name, the later one is laid last, unless it is another attempt's.
    by_age = sorted(own, key=lambda it: (it.when == work.when, it.when))
    places = {it: place for it, place in places.items() if it not in own}
    places |= {it: PurePosixPath(*it.own) for it in by_age}
    places.pop(work, None)
    used: set[HandIn] = set()
    unread = [(work.file.path, is_script)] if places else []
    while unread:
        code = _code_in(*unread.pop())
        modules = set(re.findall(r"\w+", " ".join(_IMPORT.findall(code))))
        for it, place in places.items():
            is_module = place.suffix == ".py"
            names = {place.stem, place.parent.name} if place.stem == "__init__" else {place.stem}
            if it not in used and ((is_module and names & modules) or place.name in code):
                used.add(it)
                unread += [(it.file.path, True)] if is_module and it.file.path else []
    helpers = [it for it in places if it in used]
    beside = {str(places[it]): str(it.file.path) for it in helpers}
    return Job(str(work.file.path), is_script, str(folder), beside), helpers


def _code_in(path: Path, is_script: bool) -> str:
    try:
        return "\n".join(cell.source for cell in read_work(path, is_script).cells if cell.is_code)
    except ValueError:
        return ""


def _reason_for(hand_in: HandIn) -> tuple[str, bool]:
    file = hand_in.file
    if file.problem:
        return file.problem, False
    if hand_in.is_receipt:
        return say("It is Blackboard's receipt."), True
    if file.parts[-1] == "glossary.md" or _is_course_picture(file.parts):
        return say("It came with the lessons."), True
    if file.parts[-1].lower().endswith(_ARCHIVES):
        return say(
            "Of archives, only zip files are opened. Unpack this one, and mark it again."
        ), False
    if hand_in.sender.lms and file.parts[-1].endswith(("text.html", "_link.html")):
        return say("It is text or a link that was typed into the LMS, not a notebook."), False
    return say("It is neither a notebook nor a .py file."), False


def _is_course_picture(parts: tuple[str, ...]) -> bool:
    names = (path.name for path in handout.NOTEBOOKS.glob("pictures/*"))
    return parts[-2:-1] == ("pictures",) and parts[-1] in names
