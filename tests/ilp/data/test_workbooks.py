"""A workbook is read as it is shown."""

import pytest
from openpyxl import Workbook

from proofwalk.ilp.data.cells.inference import infer
from proofwalk.ilp.data.cells.values import read_values
from proofwalk.ilp.data.files.frames import read_frame


def workbook(rows, merged=()):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    return book


def read(book, folder):
    book.save(folder / "t.xlsx")
    return read_frame(folder / "t.xlsx", "y")


@pytest.mark.parametrize("line", [2, 3, 300])
@pytest.mark.parametrize("form", ["0%", "0.0 %"])
def test_only_a_cell_shown_as_a_percentage_is_one(tmp_path, line, form):
    book = workbook([["v", "y"], *[[15, "yes"]] * 300])
    book.active.cell(line, 1, 0.12).number_format = form
    cells = read(book, tmp_path).v
    values = read_values(infer(cells), cells)
    assert values[line] == 12 and set(values.drop(line)) == {15}


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_not_read(tmp_path, state):
    book = workbook([["v", "y"], [1, "yes"], [2, "no"]])
    hidden = book.create_sheet("old", 0)
    for row in [["v", "y"], [100, "yes"], [200, "no"]]:
        hidden.append(row)
    hidden.sheet_state, book.active = state, 1
    assert read(book, tmp_path).v.tolist() == [1, 2]


def test_a_merged_cell_is_in_every_row_and_column_that_it_covers(tmp_path):
    rows = [
        ["Sales by region"],
        ["region", "am", "pm", "y"],
        ["north", "open", None, "yes"],
        [None, "open", "shut", "no"],
        ["south", "shut", None, "no"],
        [None, None, None, "yes"],
        ["All figures are synthetic"],
    ]
    frame = read(workbook(rows, ["A1:D1", "A3:A4", "A5:A6", "B3:C3", "B5:C6", "A7:D7"]), tmp_path)
    assert list(frame) == rows[1]
    assert frame.dropna(subset="y").to_numpy().tolist() == [
        ["north", "open", "open", "yes"],
        ["north", "open", "shut", "no"],
        ["south", "shut", "shut", "no"],
        ["south", "shut", "shut", "yes"],
    ]


def test_a_header_may_be_two_rows_high(tmp_path):
    rows = [
        ["town", "marks", None, "y"],
        [None, "art", "maths"],
        ["a", 1, 2, "no"],
        ["b", 3, 4, "yes"],
    ]
    frame = read(workbook(rows, ["A1:A2", "B1:C1", "D1:D2"]), tmp_path)
    assert list(frame) == ["town", "art", "maths", "y"]
    assert frame.maths.to_dict() == {3: 2, 4: 4}


def test_a_label_beside_the_table_takes_no_rows_for_a_header(tmp_path):
    rows = [["Survey", "v", "y"], *([None, n, "no"] for n in range(8))]
    assert read(workbook(rows, ["A1:A9"]), tmp_path).v.tolist() == [*range(8)]


def test_a_table_may_start_far_down(tmp_path):
    book = workbook([*[[]] * 250, ["v", "y"], [1, "yes"], [2, "no"]])
    assert read(book, tmp_path).v.to_dict() == {252: 1, 253: 2}
