"""A table's encoding: detected, named, or refused."""

import pytest
from click.testing import CliRunner

import proofwalk
from proofwalk.cli import main
from proofwalk.ilp.data.files.decoding import decoded


def towns(*names):
    return "town,ok\n" + "".join(f"{names[n % 2]},{n % 2}\n" for n in range(20))


@pytest.fixture
def polish(tmp_path):
    (tmp_path / "t.csv").write_bytes(towns("Kraków", "Łódź").encode("cp1250"))
    return tmp_path / "t.csv"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "José Muñoz"),
        ("cp1252", "Peña Ibáñez"),
        ("cp1252", "£5 €7"),
        ("cp1252", "Müller £5"),
        ("cp932", "はい いいえ"),
        ("cp949", "서울 부산"),
        ("utf-16", "東京 大阪"),
    ],
)
def test_an_encoding_is_detected(encoding, names):
    text = towns(*names.split())
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp1250", "mac_latin2", "utf-16-le", "utf-8-sig"])
def test_a_named_encoding_is_used(encoding):
    text = towns("Kraków", "Łódź")
    assert decoded(text.encode(encoding), encoding.removesuffix("-sig")) == text


def test_the_option_that_a_refusal_offers_settles_it(polish):
    with pytest.raises(proofwalk.Error, match="--encoding cp1250 for the first"):
        proofwalk.check(polish, target="ok")
    saved, named = str(polish.with_suffix(".model")), ["--encoding", "cp1250"]
    for command, shown in (
        (["learn", str(polish), "--target", "ok", "--test", str(polish), "-o", saved], "Łódź"),
        (["predict", saved, "--rows", str(polish)], "Łódź"),
        (["score", saved, "--test", str(polish)], "100"),
    ):
        result = CliRunner().invoke(main, [*command, *named])
        assert result.exit_code == 0 and shown in result.stdout, result.output


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("utf-8", "t.csv:2: This line is not utf-8 text"),
        ("polish", "There is no encoding polish"),
        ("base64", "There is no encoding base64"),
    ],
)
def test_a_wrong_encoding_is_refused(polish, encoding, message):
    with pytest.raises(proofwalk.Error, match=message):
        proofwalk.check(polish, target="ok", encoding=encoding)


def test_a_prolog_task_takes_no_encoding(tmp_path):
    with pytest.raises(proofwalk.Error, match="--encoding is for CSV files"):
        proofwalk.check(tmp_path / "t.b", encoding="cp1250")
