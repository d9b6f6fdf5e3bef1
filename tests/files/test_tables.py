import pytest
from classroom import workbook

from gravitykit import read_motion
from gravitykit.files.tables import number, read_table
from gravitykit.files.text import ReadError


def has_id(row):
    return "ID" in row


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_table_is_read_whole_and_written_back_as_it_came(separator, encoding, line_end):
    lines = ["Year 10", "", "Name_ID_Note", 'Zoë_7_"one_two\nthree"', "__"]
    data = "".join(line.replace("_", separator) + line_end for line in lines).encode(encoding)
    table = read_table(data, "marks.csv", has_id)
    assert (table.top, table.separator) == (2, separator)
    assert table.rows[3] == ["Zoë", "7", f"one{separator}two\nthree"]
    assert table.to_bytes() == data


def test_a_space_typed_before_a_quoted_cell_does_not_split_it():
    table = read_table(b'ID, Name\n7, "Adams, Amy"\n', "marks.csv", has_id)
    assert table.rows[1] == ["7", "Adams, Amy"]


@pytest.mark.parametrize("data", [b"", b"a,b\n1,2\n", b'"' + b"x" * 200_000, bytes(range(256))])
def test_a_file_with_no_such_header_gives_none(data):
    assert read_table(data, "marks.csv", has_id) is None


def test_a_workbook_gives_its_one_sheet_with_such_a_header_or_asks_which():
    rows = [["Year 10"], ["ID", "Name", "Mark"], [7, "Zoë", 1.5], [8]]
    table = read_table(workbook(Notes=[["a"]], Marks=rows), "marks.xlsx", has_id)
    assert table.rows[table.top + 1 :] == [["7", "Zoë", "1.5"], ["8", "", ""]]
    with pytest.raises(ReadError, match="2 sheets: Autumn, Spring. Which one"):
        read_table(workbook(Autumn=rows, Spring=rows), "marks.xlsx", has_id)


def test_each_sheet_of_readings_is_a_run(tmp_path):
    def drop(top):
        return [["t (s)", "y (m)"], [0, top], [0.1, top - 0.05], [0.2, top - 0.2]]

    path = tmp_path / "drops.xlsx"
    path.write_bytes(workbook(Notes=[["Our drops"]], Ball=drop(2)))
    assert read_motion(path).y.tolist() == [2, 1.95, 1.8]
    path.write_bytes(workbook(Ball=drop(2), Stone=drop(1)))
    with pytest.raises(ReadError, match="Ball.*Stone.*Which one"):
        read_motion(path)
    assert read_motion(path, "Stone").y[0] == 1


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"])
def test_an_old_or_damaged_workbook_is_refused_with_the_way_out(start):
    with pytest.raises(ReadError, match=r"marks\.xlsx is not CSV.*save it as CSV"):
        read_table(start + b"\0" * 20, "marks.xlsx", has_id)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("8", 8),
        ("１．５", 1.5),
        (",5", 0.5),
        ("3,337E-2", 0.03337),
        ("\N{MINUS SIGN}0.25", -0.25),
        ("1.234,5", 1234.5),
        ("1\N{NO-BREAK SPACE}234,5", 1234.5),
        ("1,234,567", 1234567),
        ("1.2.3", None),
        ("1,234,5", None),
        ("1_0", None),
        ("inf", None),
        ("1e999", None),
        ("-", None),
    ],
)
def test_numbers_as_people_and_programs_write_them(cell, value):
    assert number(cell) == value
