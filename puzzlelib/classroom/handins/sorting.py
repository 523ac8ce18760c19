"""Sorts the files into work to mark, files that the work uses, and files that cannot be marked."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from puzzlelib.classroom import handout
from puzzlelib.classroom.handins.helpers import Shelf
from puzzlelib.classroom.handins.senders import HandIn
from puzzlelib.classroom.marking.marks import Job
from puzzlelib.wording import say

_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz")


class Item(NamedTuple):
    hand_in: HandIn
    job: Job | None  # if it is to be marked
    reason: str = ""  # why it is not
    is_harmless: bool = False  # whether nobody need look at it if it gets no marks
    borrowed: tuple[str, ...] = ()  # the code that it uses, and that is not its sender's


def sort(
    hand_ins: Sequence[HandIn], is_enrolled: Callable[[str], bool], scripts: bool = True
) -> list[Item]:
    """Without `scripts`, a .py file is only ever a helper."""
    kinds = {it: _kind_of(it) for it in hand_ins}
    others = [
        it for it in hand_ins if it.file.path and kinds[it] != "notebook" and not it.is_receipt
    ]
    shelf = Shelf(others, lambda who: bool(who.lms or who.number) or is_enrolled(who.name))
    jobs: dict[HandIn, Item] = {}
    users: dict[HandIn, HandIn] = {}  # of each helper
    for it in hand_ins:
        if kinds[it] == "notebook" or (kinds[it] == "script" and scripts):
            helpers = shelf.needed_by(it, kinds[it] == "script")
            beside = {str(place): str(helper.file.path) for place, helper in helpers.items()}
            job = Job(str(it.file.path), kinds[it] == "script", "/".join(it.own[:-1]), beside)
            foreign = [one for one in helpers.values() if one.sender != it.sender and kinds[one]]
            jobs[it] = Item(it, job, borrowed=tuple(one.file.label for one in foreign))
            users |= dict.fromkeys(helpers.values(), it)
    markable = {it.sender for it in jobs if kinds[it] == "notebook"}
    items = []
    for it in hand_ins:
        if it in users:  # A helper may hold answers too, if it is the sender's own.
            reason = say("It is used by {file}.", file=users[it].file.label)
            is_own = it.sender in markable or it.sender == users[it].sender
            items.append(Item(it, jobs[it].job if is_own and it in jobs else None, reason, True))
        else:
            items.append(jobs[it] if it in jobs else Item(it, None, *_reason_for(it)))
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
