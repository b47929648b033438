import pytest

from sumgolf import InputError
from sumgolf_harness.formats.files import read_file
from sumgolf_harness.formats.rows import ReadOptions


@pytest.fixture
def read(tmp_path, monkeypatch):
    """The puzzles of a file, with errors as text in their places; notes gather in `read.notes`."""
    monkeypatch.chdir(tmp_path)

    def read(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        found = []
        try:
            for row in read_file(name, ReadOptions(**options), read.notes.append):
                if isinstance(row, InputError):
                    found.append(str(row))
                else:
                    found.append(row.puzzle if row.answer is None else (*row.puzzle, row.answer))
        except InputError as error:
            found.append(f"fatal {error}")
        return found

    read.notes = []
    return read
