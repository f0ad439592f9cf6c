import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_nominals.errors import UserError
from spacy_nominals.sheets import read_rows, write_rows


def rows_of(tmp_path, content, columns=("id", "body")):
    path = tmp_path / "sheet.csv"
    path.write_bytes(content.encode())
    return list(read_rows(path, columns))


@pytest.mark.parametrize(
    "content",
    [
        'id,body\n1,"a, b"\n2,c\n',
        '\ufeffID, Body \r\n1,"a, b"\r\n2,c',
        "id;body\n1;a, b\n;\n\n2;c\n",
        "sep=;\nReviews of 2026;\n\nid;body\n1;a, b\n2;c\n",
        "id\tbody\t\n1\ta, b\t\nid\tbody\t\n2\tc\t\n",
        '"id", "body"\n"1", "a, b"\n"2", "c"\n',
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, content):
    assert [(row["id"], row["body"]) for _, row in rows_of(tmp_path, content)] == [("1", "a, b"), ("2", "c")]


def test_rows_have_the_line_that_they_start_on(tmp_path):
    assert [line for line, _ in rows_of(tmp_path, 'Title\nid,body\n1,"a\nb"\n\n2,c\n')] == [3, 6]


def test_a_title_that_is_the_columns_name_is_not_the_header(tmp_path):
    rows = rows_of(tmp_path, "Review\n\nid;review\n1;a, b\n", ["review"])
    assert [row["review"] for _, row in rows] == ["a, b"]


def test_a_single_column_keeps_its_commas_and_tabs(tmp_path):
    rows = rows_of(tmp_path, 'body\n"a, b"\nc\td; e\n', ["body"])
    assert [row["body"] for _, row in rows] == ["a, b", "c\td; e"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\n1,a\n", "no header row with the columns id, body"),
        ("id,body\n1,a, b\n", "sheet.csv:2: 3 cells"),
        ('id,body\n1,"a\n2,b\n', "sheet.csv:2: broken quoting"),
        ('id\tbody\n1\t"Great" phone\n', "sheet.csv:2: broken quoting"),
        ("id,body,Body\n", "sheet.csv:1: two columns"),
    ],
)
def test_an_ambiguous_sheet_names_the_cause(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        rows_of(tmp_path, content)


@given(text=st.text("=+-@'\t\n\" ,;a＝", min_size=1))
def test_text_never_becomes_a_formula_and_reads_back_unchanged(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    write_rows(path, ["id", "body"], [[-1, text]])
    with path.open(encoding="utf-8-sig", newline="") as stream:
        number, cell = list(csv.reader(stream))[1]
    assert number == "-1"
    assert not cell.lstrip().startswith(tuple("=+-@＝"))
    assert [row["body"].strip() for _, row in read_rows(path, ["body"])] == [text.strip()]


@given(text=st.text('ab,;\t"\n|\r'))
def test_any_text_gives_rows_or_a_user_error(tmp_path_factory, text):
    try:
        rows = rows_of(tmp_path_factory.getbasetemp(), f"a,b\n{text}", ["a", "b"])
    except UserError as error:
        assert "sheet.csv" in str(error)
    else:
        assert all({"a", "b"} <= set(row) for _, row in rows)
