"""The `puzzlelib` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from puzzlelib.classroom import handout
from puzzlelib.wording import listed, plural, say

DEFAULT_FOLDER = "my-lessons"


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for_jupyter: list[str] = []
    if words[:1] == ["start"] and not {"-h", "--help"} & set(words):
        words[1:], for_jupyter = _split_start(words[1:])
    args = _parser().parse_args(words, argparse.Namespace(for_jupyter=for_jupyter))
    try:
        args.run(args)
    except OSError as error:
        print(f"puzzlelib: {error.filename or args.folder}: {error.strerror}.", file=sys.stderr)
        return 1
    except ValueError as error:
        print(f"puzzlelib: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("puzzlelib: stopped. The rows written so far are kept.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("puzzlelib", description="A course in grid algorithms.")
    parser.add_argument("--version", action="version", version=f"puzzlelib {version('puzzlelib')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    about = {
        _start: "copy the lessons to FOLDER and open JupyterLab, which gets any further options",
        _init: "copy the lessons to FOLDER, and never overwrite a file",
        _progress: "show which of your exercises in FOLDER pass",
        _grade: "mark every notebook under FOLDER; this runs their code with your rights",
    }
    start, init, progress, grade = parsers = [
        commands.add_parser(run.__name__[1:], help=text, description=text)
        for run, text in about.items()
    ]
    for command, run in zip(parsers, about, strict=True):
        optional = {"nargs": "?", "default": DEFAULT_FOLDER} if command in (start, progress) else {}
        command.add_argument("folder", metavar="FOLDER", type=Path, **optional)  # type: ignore[arg-type]
        command.set_defaults(run=run)
    init.add_argument("lessons", metavar="LESSON", nargs="*", help="such as 5 or 05_chain_open")
    init.add_argument("--solved", action="store_true", help="fill in the solutions")
    grade.add_argument("--csv", metavar="FILE", type=Path, default="marks.csv", help="the marks")
    for command in (progress, grade):
        command.add_argument(
            "--timeout", metavar="SECONDS", type=_seconds, default=20, help="for one cell (20)"
        )
    return parser


def _seconds(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 3600:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 to 3600, not {text!r}")
    return int(text)


def _split_start(words: list[str]) -> tuple[list[str], list[str]]:
    """The folder, if one is given, and the rest. In `--port 8890`, the number is no folder."""
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    switches = {*flags, *LabApp.flags}
    for index, word in enumerate(words):
        before = words[index - 1] if index else "="
        if not word.startswith("-") and ("=" in before or before.lstrip("-") in switches):
            return [word], words[:index] + words[index + 1 :]
    return [], words


# Each command imports what it needs when it runs, so that --help answers at once.


def _start(args: argparse.Namespace) -> None:
    from jupyterlab.labapp import LabApp

    _hand_out(args.folder, [], solved=False)
    first = f"--LabApp.default_url=/lab/tree/{handout.lessons()[0].name}"
    root = f"--ServerApp.root_dir={args.folder.resolve()}"
    LabApp.launch_instance([root, first, *args.for_jupyter])


def _init(args: argparse.Namespace) -> None:
    _hand_out(args.folder, args.lessons, args.solved)


def _hand_out(folder: Path, chosen: list[str], solved: bool) -> None:
    added, kept = handout.copy_lessons(folder, chosen, solved)
    print(f"{folder}: {plural(added, 'notebook')} added, {kept} already there and left alone.")
    if older := handout.outdated(folder):
        text = say(
            "These lessons are from an earlier edition: {names}. They still work, and are marked "
            "as before. To get the new edition of one, rename your copy and run this command "
            "again. To get them all, give it another folder.",
            names=listed(older),
        )
        print(text)


def _progress(args: argparse.Namespace) -> None:
    from puzzlelib.classroom import marking, tables

    notebooks = marking.find_notebooks(args.folder)
    with marking.marked(args.folder, notebooks, args.timeout) as rows:
        print(tables.progress_text(list(rows)))


def _grade(args: argparse.Namespace) -> None:
    from puzzlelib.classroom import marking, tables

    notebooks = marking.find_notebooks(args.folder)
    with marking.marked(args.folder, notebooks, args.timeout) as rows:
        print(tables.summary_text(tables.write_csv(rows, args.csv)))
    print(f"The marks are in {args.csv}.")
