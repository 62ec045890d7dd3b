import re
import subprocess
import sys
import tomllib
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from proofwalk.media.album import Album, Entry, Picture, collect
from support import ROOT

BEINGS = ROOT / "proofwalk/examples/beings"
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def encoded(image, format="PNG", **options):
    output = BytesIO()
    image.save(output, format, **options)
    return output.getvalue()


DOT = encoded(Image.new("RGB", (100, 100), "red"))


def album(files, entries=None):
    return Album(files, entries or {}, pytest.fail)


def shown(data, box=None):
    pictures = album({"x.jpg": data}, {"x": Entry("x.jpg", box)})
    small = pictures.thumbnail(pictures.find("x", "x"))
    assert b"private" not in small.data
    assert small.kind == ("jpeg" if Image.open(BytesIO(data)).format == "JPEG" else "png")
    return Image.open(BytesIO(small.data), formats=[small.kind]).convert("RGBA")


def test_an_entry_wins_over_a_file_of_that_name():
    entries = {"ear": Entry("./photos/hare.png", (1, 2, 30, 40))}
    found = album({"pictures/ear.png": DOT, "photos/hare.png": DOT}, entries).find("ear", "an ear")
    assert found.as_json() == {
        "name": "ear",
        "file": "photos/hare.png",
        "box": [1, 2, 30, 40],
        "alt": "Picture of an ear, highlighted",
    }


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("rabbit", "pictures/Rabbit.PNG"),
        ("Dog", "pictures/Dog.png"),
        ("dog", "pictures/dog.png"),
        ("löwe", "pictures/lo\u0308we.png"),
        ("<b>", "pictures/<b>.png"),
        ("a/../dog", None),
        ("../hare", None),
        ("*", None),
    ],
)
def test_a_name_is_looked_up_as_text_in_any_letter_case(name, file):
    stems = ["Rabbit.PNG", "Dog.png", "dog.png", "lo\u0308we.png", "<b>.png"]
    found = album({f"pictures/{stem}": DOT for stem in stems} | {"hare.png": DOT}).find(name, name)
    assert (found and found.file) == file


def test_the_nearest_ancestor_lends_its_picture():
    ancestors = iter([("lop", "lop"), ("rabbit", "rabbit"), ("animal", "animal")])
    pictures = album({"pictures/rabbit.png": DOT, "pictures/animal.png": DOT})
    assert pictures.find("bobby", "Bobby", ancestors) == Picture(
        "bobby", "pictures/rabbit.png", None, "Picture of rabbit, borrowed for Bobby", "rabbit"
    )
    assert list(ancestors) == [("animal", "animal")]
    assert (pictures.empty, album({}).empty) == (False, True)


@pytest.mark.parametrize(
    ("data", "box", "reason"),
    [
        (b"not a picture", None, "it is damaged"),
        (DOT[:80], None, "it is damaged"),
        (DOT, (200, 0, 300, 50), "the box [200, 0, 300, 50] covers none of its 100 by 100"),
        (DOT, (40, 40, 20, 20), "the box [40, 40, 20, 20] covers none"),
        (encoded(Image.new("1", (11000, 11000))), None, "it has over 110 megapixels"),
    ],
    ids=["text", "cut short", "box outside", "box reversed", "huge"],
)
def test_an_unusable_picture_is_replaced_by_text_with_one_warning(data, box, reason):
    warnings = []
    pictures = Album({"x.png": data}, dict.fromkeys("ab", Entry("x.png", box)), warnings.append)
    assert [pictures.find(name, name) for name in "aab"] == [None] * 3
    [warning] = warnings
    assert warning.startswith(f"The picture x.png is replaced by text: {reason}")


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_photo_is_turned_upright_before_its_box_is_marked_and_loses_its_metadata(format):
    photo = Image.new("RGB", (200, 100), "blue")
    photo.paste("red", (0, 0, 100, 100))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "private"
    small = shown(encoded(photo, format, exif=exif), box=(0, 100, 100, 200))
    assert (small.size, dict(small.getexif())) == ((100, 200), {})
    assert small.getpixel((50, 150)) == pytest.approx(BLUE, abs=4)
    assert small.getpixel((50, 50)) == pytest.approx((255, 120, 120, 255), abs=4)


def test_the_box_of_a_40_megapixel_photo_shrinks_with_it():
    small = shown(encoded(Image.new("L", (7680, 5120)), "JPEG"), box=(2000, 2000, 4000, 9000))
    assert small.size == (384, 256)
    reds = [small.getpixel((x, 150))[0] for x in (95, 101, 150, 205)]
    assert reds == pytest.approx([120, 232, 0, 120], abs=9)


@pytest.mark.parametrize(
    ("data", "pixel"),
    [
        (encoded(Image.new("RGBA", (9, 9), (255, 0, 0, 9)), "WEBP", lossless=True), (255, 0, 0, 9)),
        (encoded(Image.new("P", (9, 9)), "GIF", transparency=0), (0, 0, 0, 0)),
        (encoded(Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG"), RED),
        (encoded(Image.new("I;16", (9, 9), 0x8000)), (128, 128, 128, 255)),
        (encoded(Image.new("F", (9, 9), 0.5), "TIFF"), (128, 128, 128, 255)),
    ],
    ids=["alpha", "palette", "cmyk", "16 bits", "floats"],
)
def test_colours_and_transparency_survive(data, pixel):
    assert shown(data).getpixel((4, 4)) == pytest.approx(pixel, abs=1)


@pytest.fixture
def folder(tmp_path):
    files = ["pictures/a.JPG", "pictures/._a.JPG", "pictures/notes.txt", "photos/b.png"]
    for file in [*files, "photos/unused.png", "../outside.png"]:
        path = tmp_path / "task" / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(file)
    (tmp_path / "task/link.png").symlink_to(tmp_path / "outside.png")
    return tmp_path / "task"


def test_only_pictures_are_collected(folder):
    assert collect(folder, {"b": Entry("./photos/b.png")}) == {
        "photos/b.png": b"photos/b.png",
        "pictures/a.JPG": b"pictures/a.JPG",
    }


def test_a_home_folders_own_pictures_are_not_collected(tmp_path):
    (tmp_path / "Pictures").mkdir()
    (tmp_path / "Pictures/holiday.png").write_bytes(DOT)
    assert collect(tmp_path, {}) == {}


@pytest.mark.parametrize(
    ("file", "problem"),
    [
        ("../outside.png", "lies outside"),
        ("photos/../../outside.png", "lies outside"),
        ("{folder}/photos/b.png", "lies outside"),
        ("link.png", "lies outside"),
        ("photos/c.png", "is missing"),
        ("pictures/notes.txt", "is not a kind of picture"),
    ],
)
def test_a_bad_path_is_refused(folder, file, problem):
    with pytest.raises(ValueError, match=problem):
        collect(folder, {"x": Entry(file.format(folder=folder))})


def test_a_link_out_of_the_pictures_folder_is_refused(folder):
    (folder / "pictures/c.png").symlink_to(folder.parent / "outside.png")
    with pytest.raises(ValueError, match="pictures/c.png lies outside"):
        collect(folder, {})


def test_every_concept_of_beings_has_a_picture_and_no_individual_has():
    facts = re.findall(r"(?m)^\w+\(([a-z_]+), ([a-z_]+)\)\.", (BEINGS / "task.b").read_text())
    labels = tomllib.loads((BEINGS / "task.toml").read_text())["names"]
    pictures = album(collect(BEINGS, {}))
    without = {name for fact in facts for name in fact if not pictures.find(name, name)}
    assert without == {name for name, label in labels.items() if label.istitle()}


def test_describing_a_drawing_needs_no_heavy_import():
    code = "import sys, media.drawing; print({'PIL', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
