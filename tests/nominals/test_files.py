import gzip
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_nominals import files
from spacy_nominals.errors import UserError
from spacy_nominals.files import read_jsonl, read_lines, text_output, write_lines

LINES = [(1, "髪の長い少女"), (2, ""), (3, "①㈱")]
TEXT = "髪の長い少女\n\n①㈱\n"


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (TEXT.encode(), "utf-8"),
        (TEXT.rstrip().encode("utf-8-sig"), "utf-8"),
        (TEXT.replace("\n", "\r\n").encode(), "utf-8"),
        (TEXT.replace("\n", "\r").encode(), "utf-8"),
        (TEXT.encode("cp932"), "Shift_JIS"),
        (TEXT.encode("utf-16"), "utf-16"),
        (gzip.compress(TEXT.encode()), "utf-8"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content, encoding):
    (tmp_path / "text").write_bytes(content)
    assert list(read_lines(tmp_path / "text", encoding)) == LINES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"fine\n" + "少女".encode("cp932"), r"text:2: .*--encoding shift_jis"),
        ("plain".encode("utf-16-le"), r"text:1: .*utf-16"),
        (gzip.compress(TEXT.encode())[:-9], "text: "),
    ],
)
def test_unreadable_bytes_name_the_file_and_line(tmp_path, content, message):
    (tmp_path / "text").write_bytes(content)
    with pytest.raises(UserError, match=message):
        list(read_lines(tmp_path / "text"))


@pytest.mark.parametrize("encoding", ["no-such-thing", "rot13"])
def test_unknown_encoding(tmp_path, encoding):
    with pytest.raises(UserError, match="unknown encoding"):
        list(read_lines(tmp_path / "text", encoding))


def test_the_line_limit_is_exact(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_LENGTH", 5)
    (tmp_path / "text").write_text("\ufeff12345\n123456\n")
    lines = read_lines(tmp_path / "text")
    assert next(lines) == (1, "12345")
    with pytest.raises(UserError, match="text:2: a line may hold 5"):
        next(lines)


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), text_output(path) as stream:
        stream.write("new")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_replacing_keeps_a_private_file_private_and_a_link_a_link(tmp_path):
    path, link = tmp_path / "out.txt", tmp_path / "link.txt"
    path.touch(mode=0o600)
    link.symlink_to(path)
    write_lines(link, ["new"])
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode), link.is_symlink()) == ("new\n", 0o600, True)


def test_compressed_output_is_the_same_every_time(tmp_path):
    for name in ("a.gz", "b.gz"):
        write_lines(tmp_path / name, ["text"])
    assert (tmp_path / "a.gz").read_bytes() == (tmp_path / "b.gz").read_bytes()
    assert gzip.decompress((tmp_path / "a.gz").read_bytes()) == b"text\n"


@given(content=st.binary() | st.text('{}[]":,1a\n').map(str.encode))
def test_any_bytes_give_records_or_a_user_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzz.jsonl"
    path.write_bytes(content)
    try:
        assert all(isinstance(record, dict) for _, record in read_jsonl(path))
    except UserError as error:
        assert str(error).startswith(str(path))
