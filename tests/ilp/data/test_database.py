import random
import sqlite3
from contextlib import closing

import pytest

import proofwalk
from proofwalk.ilp.data.options import Options
from proofwalk.ilp.data.readers import record_of
from proofwalk.prolog.errors import Error
from support.databases import background, database, folder

SHOP = """
CREATE TABLE customers (id INT PRIMARY KEY, age, manager_id REFERENCES customers, churned, tier);
CREATE TABLE products (id INTEGER PRIMARY KEY, category);
CREATE TABLE orders (id INTEGER PRIMARY KEY, buyer REFERENCES Customers(ID), status, amount);
CREATE TABLE order_products (order_id REFERENCES orders, product_id REFERENCES products);
"""


@pytest.fixture
def shop(tmp_path):
    """Customers with a late order have churned. Those who bought a toy are in the gold tier."""
    draw, customers, orders, items = random.Random(1), [], [], []
    for customer in range(1, 91):
        late = toy = False
        for _ in range(draw.randint(0, 3)):
            status, product = draw.choice(["late", "sent", "paid"]), draw.randint(1, 8)
            orders.append((len(orders) + 1, customer, status, draw.randint(1, 200)))
            items.append((len(orders), product))
            late, toy = late or status == "late", toy or product % 4 == 0
        age = draw.choice([20, 30, 40, 60, 70])
        tier = "gold" if toy else "silver" if age > 50 else "bronze"
        customers.append((customer, age, draw.choice([None, 1, 2]), late, tier))
    products = [(n, ["toy", "book", "food", "tool"][n % 4]) for n in range(1, 9)]
    rows = {"customers": customers, "products": products, "orders": orders}
    return database(tmp_path / "shop #1.db", SHOP, **rows, order_products=items)


def test_a_rule_reaches_across_tables_and_the_file_is_untouched(shop, run):
    before = shop.read_bytes()
    shown = run("learn", shop, "--target", "customers.churned", "-o", "shop.model").stdout
    assert "A customer churned if the customer is the buyer of an order whose status is" in shown
    assert "churned(A) :- buyer_of(A, B), status(B, late)." in shown
    assert "orders.buyer refers to customers, by the schema." in shown
    proof = run("why", "shop.model", "2").stdout
    assert proof.startswith("The model predicts that customer 2 churns.  [learned rule 1]\n")
    assert ".b:" not in proof  # No such file exists.
    assert "There is no customer 91." in run("why", "shop.model", "churned(91)", status=1).stderr
    refused = run("learn", shop, "--target", "customers.churned", "-o", shop, status=1)
    assert "This file is no model" in refused.stderr
    assert shop.read_bytes() == before


def test_each_case_gets_one_of_several_classes(shop, run):
    shown = run("learn", shop, "--target", "Tier").stdout
    assert "an order that has a product whose category is toy" in shown
    assert "tier(A, bronze) :- \\+" in shown
    assert "90 of 90" in shown


def test_ids_never_collide_and_are_never_values(shop):
    text = background(shop, "customers.churned")
    assert "order_buyer(order_1, 1)." in text
    assert "modeb(*, order_products(+order, -product))." in text
    assert {"status_value", "category_value", "tier_value"} == {
        line.split("#")[1].rstrip(").") for line in text.splitlines() if "#" in line
    }


@pytest.mark.parametrize(
    "leak",
    [
        "CREATE VIEW w AS SELECT id AS customer_id, churned AS gone FROM customers",
        "ALTER TABLE customers ADD gone AS (churned * age)",
        "ALTER TABLE customers ADD gone; UPDATE customers SET gone = iif(churned, 'a', 'b')",
        "ALTER TABLE customers ADD gone; UPDATE customers SET gone = churned * (age + id % 7)",
        "ALTER TABLE customers ADD gone; UPDATE customers SET gone = churned * 90 + id % 17 + 1",
        "ALTER TABLE customers ADD gone; UPDATE customers SET gone = iif(churned, tier, NULL)",
        "CREATE TABLE crm AS SELECT id AS customer_id, churned * age AS gone FROM customers",
        "CREATE TABLE gone AS SELECT id AS customer_id, age FROM customers WHERE churned",
        "CREATE TABLE crm AS SELECT id AS customer_id, 1 - churned AS gone FROM customers",
        "CREATE TABLE gone AS SELECT id AS customer_id FROM customers WHERE churned",
        "CREATE TABLE gone AS SELECT id AS customer_id, churned FROM customers WHERE churned",
        "CREATE TABLE churned_lately AS SELECT id AS customer_id, age AS gone FROM customers "
        "WHERE churned LIMIT 9",
        "ALTER TABLE order_products ADD gone; UPDATE order_products SET gone = (SELECT churned "
        "FROM customers c JOIN orders o ON buyer = c.id WHERE o.id = order_id)",
        "ALTER TABLE customers ADD manager_churned; UPDATE customers SET manager_churned = "
        "(SELECT churned FROM customers m WHERE m.id = customers.manager_id)",
    ],
)
def test_the_target_never_reaches_the_background(shop, leak):
    lines = background(database(shop, leak), "customers.churned").splitlines()
    rest = "".join(line for line in lines if not line.startswith((":- modeh", ":- determination")))
    assert "gone" not in rest and "churned" not in rest
    assert "status(order_1," in rest


def test_no_rule_holds_of_a_missing_value(tmp_path):
    colours = ["red", "blue", "green", "pink", None] * 8
    rows = [(n, colour, colour not in ("red", None) or n == 4) for n, colour in enumerate(colours)]
    rows = [row for row in rows if row[1] or row[2]]
    path = database(tmp_path / "a.db", "CREATE TABLE cars (id, colour, sold)", cars=rows)
    with proofwalk.learn(path, target="cars.sold") as model:
        assert model._core.record.rules == ["sold(A) :- colour_other_than(A, red)."]
        assert [each.example for each in model.uncovered] == ["sold(4)"]


def test_a_key_of_two_foreign_keys_makes_a_relation(tmp_path):
    people = "id,team " + " ".join(f"p{n},t{n % 3}" for n in range(9))
    pairs = (f"p{a},p{b},{a % 3 == b % 3}" for a in range(9) for b in range(9))
    folder(tmp_path, people=people, teams="id t0 t1 t2", pairs="who,whom,knows " + " ".join(pairs))
    copies = (f"p{a},p{b}" for a in range(9) for b in range(9) if a % 3 == b % 3)
    folder(tmp_path, friends="one,other " + " ".join(copies))
    with proofwalk.learn(tmp_path, target="pairs.knows") as model:
        [rule] = model._core.record.rules
        assert rule.startswith("knows(A, B) :- person_team(")
        assert model.uncovered == []


def test_keys_come_from_names_or_from_the_toml_file(tmp_path):
    folder(
        tmp_path,
        Clients="ClientID,vip 1,yes 2,no 3,no",
        stock="sku,weight 5,1.5 6,2.5",
        sales="client_id,sku,agent,session_id 1,5,2,9 1,6,3,9 2.0,6,,8",
    )
    (tmp_path / f"{tmp_path.name}.toml").write_text('[keys]\nsales.agent = "clients"')
    assert record_of(tmp_path, Options("clients.vip")).inferred == [
        "The positive class is yes.",
        "The key of Clients is ClientID.",
        "The key of stock is sku.",
        f"sales.agent refers to Clients, by {tmp_path.name}.toml.",
        "sales.client_id refers to Clients, by its name.",
        "sales.sku refers to stock, by its name.",
        "sales.session_id is an id, but refers to no table.",
    ]


def test_any_name_stays_text(tmp_path):
    script = """
    CREATE TABLE "select" (a, b, "is.ok", "x""); halt. {A}", length, PRIMARY KEY (a, b));
    CREATE TABLE "Größe's" (p, q, "write", FOREIGN KEY (p, q) REFERENCES "select");
    CREATE TABLE empty (id PRIMARY KEY, a, b, FOREIGN KEY (a, b) REFERENCES "select");
    """
    rows = [(n % 2, n, n < 5, "it's", n % 3) for n in range(12)]
    parts = [(n % 2, n, kind) for n in range(12) for kind in ["a"] + ["'). halt."] * (n < 5)]
    path = database(tmp_path / "a.db", script, **{'"select"': rows, '"Größe\'s"': parts})
    with proofwalk.learn(path, target="select.is.ok") as model:
        [rule] = model._core.record.rules
        assert "halt" in rule and model.uncovered == []


@pytest.mark.parametrize(
    "target, message",
    [
        ("customer.churned", "There is no table customer. Did you mean customers?"),
        ("customers.churn", "There is no column churn. Did you mean churned?"),
        ("id", "Write id with its table, as table.column. Choose from customers, orders, p"),
        ("customers.id", "id is in the key of customers."),
        ("orders.amount", "too many to be classes"),
        (None, "Give --target table.column."),
    ],
)
def test_a_bad_target_is_explained(shop, target, message):
    with pytest.raises(Error) as caught:
        record_of(shop, Options(target))
    assert message in caught.value.message and caught.value.file == str(shop)


def test_bad_files_are_explained(tmp_path):
    (tmp_path / "a.db").write_text("no database, but text")
    with pytest.raises(Error, match="SQLite cannot read this"):
        record_of(tmp_path / "a.db", Options("a.b"))
    with pytest.raises(Error, match="Two rows of a have the id 1"):
        record_of(folder(tmp_path, a="id,b 1,yes 1,no"), Options("a.b"))


def test_a_cause_that_decides_alone_is_kept_until_it_is_ignored(tmp_path):
    rows = (f"{n},{20 + n},{n % 3},{n > 19}" for n in range(40))
    folder(tmp_path, people="id,age,team,retired " + " ".join(rows))
    notes = record_of(tmp_path, Options("people.retired")).inferred
    assert notes[-1].startswith("people.age alone gives the class.")
    assert "age(3, 23)." in background(tmp_path, "people.retired")
    (tmp_path / "task.toml").write_text('[read]\n"people.age" = "ignore"')
    assert "age(" not in background(tmp_path, "people.retired")


def test_an_ambiguous_column_is_settled_as_its_message_says(tmp_path):
    folder(tmp_path, a="id,day,ok 1,01/02/2024,yes 2,03/04/2024,no 3,03/04/2024,yes")
    with pytest.raises(Error, match='In row 2: .* "a.day" = "day first" under'):
        background(tmp_path, "a.ok")
    (tmp_path / "task.toml").write_text('[read]\n"a.day" = "day first"')
    assert "day(1, date(2024, 2, 1))." in background(tmp_path, "a.ok")


def test_a_database_in_wal_mode_is_read_whole_and_gains_no_files(shop):
    database(shop, "PRAGMA journal_mode = WAL")
    background(shop, "customers.churned")
    assert list(shop.parent.iterdir()) == [shop]
    with closing(sqlite3.connect(shop)) as writer:
        writer.executescript("UPDATE customers SET age = 99 WHERE id = 1")
        assert "age(1, 99)." in background(shop, "customers.churned")


def test_a_database_is_corrected(shop, tmp_path):
    with proofwalk.learn(shop, target="customers.churned") as model:
        [late, *_] = (p.goal for p in model.predictions("status(X, late)"))
        model.correct(negative="2").save(tmp_path / "new.model")
        with model.correct(add=late.replace("late", "paid")) as paid:
            assert paid.predict(late) == "no"
        with model.correct(forbid="status/2") as blind:
            assert not any("status" in rule.clause for rule in blind.rules)
    with proofwalk.load(tmp_path / "new.model") as new, new.correct(undo=1) as back:
        assert (new.predict("2"), back.predict("2"), back.train.accuracy) == ("no", "yes", 1)


def test_a_rule_never_steps_back_to_a_crowd(shop):
    assert "order_products_of(+product, -order)" in background(shop, "customers.churned")
    database(shop, "UPDATE order_products SET product_id = 1")
    text = background(shop, "customers.churned")
    assert "order_products_of(+product, +order)" in text and "(+order, -product)" in text
