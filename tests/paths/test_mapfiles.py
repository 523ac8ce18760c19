import pytest

from puzzlelib import paths
from puzzlelib.paths import mapfiles

HEADER = "type octile\nheight 2\nwidth 3\nmap\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", [HEADER + ".@G\nTO.\n\n\n", ".#.\n##.", "\n . # . \n # # .\n"])
def test_a_map_reads_however_it_was_saved(tmp_path, text, ending, encoding):
    (path := tmp_path / "a.map").write_bytes(text.replace("\n", ending).encode(encoding))
    assert paths.read_map(path) == [[False, True, False], [True, True, False]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER + "...\n..\n", "Line 6 has 2 cells"),
        (HEADER + "...\n.W.\n", "Line 6 holds 'W'"),
        (HEADER + "...\n", "ends after 1 row"),
        (HEADER + "...\n" * 3, "Line 7 is one row too many"),
        ("type octile\nheight two\n", "Line 2 reads 'height two'"),
        ("type octile\n", "ends within its header"),
        ("..\n.\n", "Line 2 has 1 cell"),
        ("", "no rows"),
        ("PK\3\4\0\0 and the rest of an archive", "not a text file"),
        ("." * 101, "larger than the limit"),
    ],
)
def test_a_damaged_map_names_the_file_and_the_line(tmp_path, monkeypatch, text, words):
    monkeypatch.setattr(mapfiles, "MAX_BYTES", 100)
    (path := tmp_path / "a.map").write_text(text)
    with pytest.raises(ValueError, match=rf"a\.map.*{words}"):
        paths.read_map(path)
