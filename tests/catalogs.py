"""Brings the message catalogs up to date and compiles them: python -m tests.catalogs [NEW_LOCALE]

A new locale, such as pt_BR, gets an empty catalog.
"""

import ast
import io
import sys

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from puzzlelib.course import EXERCISES
from puzzlelib.tutor.listing import remarks_in
from puzzlelib.wording import CATALOGS, ENGLISH, in_language

NOBODY = dict.fromkeys(["version", "msgid_bugs_address", "last_translator", "language_team"], "-")
# The places of the arguments that are texts. `Mistake` has its sentence second.
MARKERS = {"say": [0], "say_counted": [0, 1], "later": [0], "translated": [0], "Mistake": [1]}


def texts_in_python(file, *_, **__):
    """Babel's own reader of Python passes over a call within another, or within an f-string."""
    calls = [it for it in ast.walk(ast.parse(file.read())) if isinstance(it, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        texts = [call.args[place] for place in MARKERS.get(getattr(call.func, "id", ""), ())]
        if texts and all(isinstance(text, ast.Constant) for text in texts):
            kind = "ngettext" if len(texts) == 2 else "gettext"
            yield call.lineno, kind, tuple(text.value for text in texts), []


def messages():
    """Each English text, or a singular and its plural, with the file that it stands in."""
    methods = [("**.py", texts_in_python), ("**/templates/*.html", "jinja2")]
    keywords = {"gettext": (1,), "ngettext": (1, 2), "say": (1,)}
    for file, _, message, _, _ in extract_from_dir(CATALOGS.parent, methods, keywords=keywords):
        yield message, file.replace("\\", "/")
    for exercise in EXERCISES.values():
        file = "/".join(exercise.solution.__module__.split(".")[1:]) + ".py"
        with in_language(ENGLISH):
            sources = exercise.stub_source(), exercise.solution_source()
        texts = [words for source in sources for _, words in remarks_in(source)]
        texts += [*exercise.hints, exercise.explanation]
        texts += [mistake.sentence for mistake, _ in exercise.mistakes]
        yield from ((text, file) for text in texts if text)


def template():
    catalog = Catalog()
    for message, file in messages():
        catalog.add(message, locations=[(file, None)])
    for message in catalog:
        message.flags.clear()  # Babel guesses the formats, and takes a set in a hint for a field.
    return catalog


def path_of(language):
    return CATALOGS / language / "LC_MESSAGES" / "puzzlelib.po"


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def compiled(catalog):
    write_mo(file := io.BytesIO(), catalog)
    return file.getvalue()


def save(catalog, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    for message in catalog:
        message.flags &= {"fuzzy"}
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_previous=True)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))


if __name__ == "__main__":
    for locale in sys.argv[1:]:
        if not (path := path_of(locale.partition("_")[0])).exists():
            save(
                Catalog(locale, project="puzzlelib", header_comment="", fuzzy=False, **NOBODY), path
            )
    english = template()
    for path in CATALOGS.glob("*/*/puzzlelib.po"):
        (catalog := read(path)).update(english, update_creation_date=False)
        save(catalog, path)
        left = [it for it in catalog if it.id and (it.fuzzy or not any(it.string or ""))]
        print(f"{path}: {len(left)} of {len(catalog)} messages need a translator.")
