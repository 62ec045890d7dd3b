"""Columns that only Parquet files and data frames have."""

from datetime import timedelta

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import proofwalk
from proofwalk.ilp.data.options import Options
from proofwalk.ilp.data.readers import record_of

LABELS = ["no"] * 20 + ["yes"] * 20


@pytest.fixture(params=["parquet", "frame", "arrow frame", "objects"])
def data(request, tmp_path):
    """Gives columns, and the class y, in each form that a caller may have them."""

    def make(**columns):
        table = pa.table(columns | {"y": LABELS})
        if request.param == "parquet":
            pq.write_table(table, tmp_path / "t.parquet")
            return tmp_path / "t.parquet"
        if request.param == "objects":
            return pd.DataFrame(table.to_pydict(), dtype=object)
        return table.to_pandas(types_mapper=pd.ArrowDtype if "arrow" in request.param else None)

    return make


@pytest.mark.parametrize(
    ("cells", "held"),
    [
        (pa.array([b"a", b"\xff", b"1", None] * 10), "binary data"),
        (pa.array([b"\xff\0", b"12"] * 20, pa.binary(2)), "binary data"),
        (pa.array([["a", "b"], ["a"], [], None] * 10), "lists"),
        (pa.array([[n, n] for n in range(40)]), "lists"),
        (pa.array([{"a": 1}, None] * 20), "records"),
        (pa.array([[("a", 1)], []] * 20, pa.map_(pa.string(), pa.int8())), "lists"),
    ],
)
def test_a_column_that_no_condition_can_test_is_left_out_by_name(data, cells, held):
    record = record_of(data(v=cells, size=[1.5, 2.5] * 20), Options("y"))
    assert list(record.table.columns) == ["size"] and record.table.ids[0] == "1"
    assert f"    Not learned from: v ({held})" in record.inferred
    with pytest.raises(proofwalk.Error, match=rf"Left out: v \({held}\)"):
        record_of(data(v=cells), Options("y"))


@pytest.mark.parametrize("unit", ["s", "ns"])
def test_a_duration_is_a_number_of_seconds(data, unit):
    waits = pa.array([None, *(timedelta(hours=2 * n) for n in range(1, 40))], pa.duration(unit))
    record = record_of(data(wait=waits), Options("y"))
    assert [record.table.columns["wait"].cell(row) for row in (0, 1, 39)] == [None, 7200, 280800]
    assert "    Durations, in seconds: wait" in record.inferred
