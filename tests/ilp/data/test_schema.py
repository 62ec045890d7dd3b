"""Every kind of data gives a schema, which a model and a folder from `init` keep."""

import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest

import proofwalk
from proofwalk.commands import starting
from proofwalk.ilp.data.options import Options
from proofwalk.ilp.data.readers import record_of
from proofwalk.ilp.task.schema import HIERARCHY, ForeignKey, Schema
from support.databases import folder

HEADER = "Client ID,Fee,Rate,Since,Auto Pay,Plan,Outcome\n"
ROWS = "".join(
    f"c{n},{f'${n * 7 % 30}' if n else ''},{n % 7}%,2024-01-{n % 5 + 13},{'YN'[n % 3 > 0]},"
    f"{('Basic', 'Pro Max')[n % 2]},{('Stayed', 'Left')[n * 7 % 30 > 17 and n != 4]}\n"
    for n in range(30)
)
BACKGROUND = """
:- modeh(1, ok(+thing)).
:- modeb(1, size(+thing, -number)).
:- modeb(1, colour(+thing, #colour)).
:- incomplete(size/2).
size(a, 1). colour(a, red). colour(b, blue). sort_of(red, warm). is_a(a, box).
"""


def schema_of(data, **options):
    with proofwalk.learn(data, **options) as model:
        return model.explainer.model.schema


def task(wording):
    return proofwalk.Task(BACKGROUND, ["ok(a)"], ["ok(b)"], wording)


@pytest.fixture
def clients(tmp_path):
    (tmp_path / "clients.csv").write_text(HEADER + ROWS)
    return tmp_path / "clients.csv"


@pytest.fixture
def written(clients, tmp_path):
    files = starting.imported_files(str(clients), Options("Outcome"))
    starting.write_files(tmp_path / "task", files)
    return tmp_path / "task"


def test_a_tables_schema_has_the_users_words(clients):
    schema = record_of(clients, Options("Outcome")).schema
    assert {n: (c.heading, c.kind, c.symbol, c.has_gaps) for n, c in schema.columns.items()} == {
        "fee": ("Fee", "number", "$", True),
        "rate": ("Rate", "number", "%", False),
        "since": ("Since", "date", "", False),
        "auto_pay": ("Auto Pay", "flag", "", False),
        "plan": ("Plan", "category", "", False),
    }
    assert schema.columns["plan"].labels == {"basic": "Basic", "pro max": "Pro Max"}
    assert schema.target.labels == {"stayed": "Stayed", "left": "Left"}
    assert (schema.source, schema.positive) == ("table", "left")
    assert schema.tables[0].key == ("Client ID",)


def test_a_saved_model_keeps_its_schema(clients, tmp_path):
    with proofwalk.learn(clients, target="Outcome") as model:
        model.save(tmp_path / "m.model")
    with proofwalk.load(tmp_path / "m.model") as model:
        assert model.explainer.model.schema == record_of(clients, Options("Outcome")).schema


def test_a_folder_from_init_is_that_table_whatever_its_comments(clients, written):
    background = written / "clients.b"
    background.write_text(f"% Mine.\n\n{background.read_text()}")
    table, again = record_of(clients, Options("Outcome")), record_of(written, Options())
    assert again.schema == table.schema
    assert again.table.positive == "left" and len(again.table) == 30


def test_a_folder_with_a_rule_added_is_a_prolog_task_with_the_tables_columns(clients, written):
    with (written / "clients.b").open("a") as file:
        file.write("cheap(A) :- fee(A, B), B < 5.\n")
    table, again = record_of(clients, Options("Outcome")), record_of(written, Options())
    assert again.table is None
    assert again.schema == replace(table.schema, source="prolog")


def test_a_folder_in_the_form_of_0_2_0_has_its_dates_and_its_classes(tmp_path):
    rows = "".join(f"2024-01-{n + 10},{('Good', 'Bad')[n > 9]}\n" for n in range(20))
    (data := tmp_path / "t.csv").write_text(f"Start,risk\n{rows}")
    files = starting.imported_files(str(data), Options("risk"))
    del files["t.schema.json"]

    def field(heading, kind, labels):
        reading = {"kind": kind, "style": "", "labels": labels, "unit": "", "first_year": 1950}
        return {"heading": heading, "name": heading.lower(), "reading": reading}

    target = field("risk", "category", {"good": "Good", "bad": "Bad"})
    layout = {"target": target, "fields": [field("Start", "date", {})], "id": None}
    text = re.sub(r"date\(2024, 1, (\d+)\)", r"202401\1", files["t.b"].decode())
    text = text.replace("on or after", "at least").replace("on or before", "at most")
    saved = json.dumps(layout | {"positive": "good"})
    files["t.b"] = f"{text.replace('@', '')}\n% How new rows are read: {saved}\n".encode()
    starting.write_files(tmp_path / "task", files)
    with proofwalk.learn(tmp_path / "task") as model:
        assert "2024-01-" in model.rules[0].text
        assert [row.label for row in model.predict_rows(data)] == ["Good"] * 10 + ["Bad"] * 10


def test_a_damaged_schema_file_is_named(written):
    (written / "clients.schema.json").write_text('{"tables": 3}')
    with pytest.raises(proofwalk.Error, match="clients.schema.json: This is no schema"):
        record_of(written, Options())


def test_a_databases_schema_has_its_keys(tmp_path):
    shops = "id,open " + " ".join(f"s{n},{('yes', 'no')[n % 2]}" for n in range(8))
    sales = "id,shop_id,total " + " ".join(f"t{n},s{n % 8},{n * 3 % 7}" for n in range(16))
    schema = record_of(folder(tmp_path, shops=shops, sales=sales), Options("shops.open")).schema
    assert [(table.name, table.key, table.foreign_keys) for table in schema.tables] == [
        ("shops", ("id",), ()),
        ("sales", ("id",), (ForeignKey(("shop_id",), "shops"),)),
    ]
    assert (schema.source, schema.positive, schema.named("number")) == (
        "database",
        "yes",
        {"total"},
    )


def test_a_prolog_tasks_columns_come_from_its_modes_and_its_toml():
    assert schema_of(task("")) == Schema()
    schema = schema_of(task('[columns]\nsize = "Size"\ncolour = "Colour"'))
    assert [(c.heading, c.kind, c.has_gaps) for c in schema.columns.values()] == [
        ("Size", "number", True),
        ("Colour", "category", False),
    ]


def test_the_toml_file_states_the_hierarchy():
    assert schema_of(task("")).hierarchy == HIERARCHY
    with proofwalk.learn(task('[hierarchy]\npredicates = ["sort_of"]')) as model:
        assert model.explainer.model.schema.hierarchy == ("sort_of",)
        assert model.explainer.knowledge.is_kind("warm")
        assert not model.explainer.knowledge.is_kind("box")


@pytest.mark.parametrize("entry", ['predicates = "is_a"', "predicates = [1]", 'links = ["is_a"]'])
def test_a_badly_stated_hierarchy_is_refused(entry):
    with pytest.raises(proofwalk.Error, match=r"task.toml.*Under \[hierarchy\], write only"):
        proofwalk.check(task(f"[hierarchy]\n{entry}"))


def test_a_schema_needs_no_numpy():
    code = f"import sys, {Schema.__module__}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
