"""A wheel built from the checkout works away from it."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from support import ROOT

FOLDERS = ("prolog", "ilp", "media", "explain", "webui", "proofwalk")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_the_prolog_templates_and_pictures(wheel):
    shipped = set(zipfile.ZipFile(wheel).namelist())
    needed = {
        f"proofwalk/{path.relative_to(ROOT).as_posix().removeprefix('proofwalk/')}"
        for folder in FOLDERS
        for path in (ROOT / folder).rglob("[!.]*.*")
        if path.suffix not in (".pyc", ".model")
    }
    assert needed - shipped == set()
    assert {name.split("/")[0] for name in shipped if ".dist-info/" not in name} == {"proofwalk"}
    assert {Path(name).suffix for name in shipped} >= {".pl", ".html", ".css", ".js", ".png", ".b"}


def test_the_installed_demo_serves_a_proof_and_ends_on_ctrl_c(wheel, tmp_path):
    # The new environment borrows our libraries by path, which leaves out the editable install.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "bin/python"]
    subprocess.run([*pip, "install", "--quiet", "--no-index", "--no-deps", wheel], check=True)
    site = next(tmp_path.glob("lib/*/site-packages"))
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])  # for swipl
    with subprocess.Popen(
        [tmp_path / "bin/proofwalk", "demo", "--port", "0"],
        cwd=tmp_path,
        env=os.environ | {"PATH": path, "PYTHONPATH": ""},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as demo:
        try:
            address = demo.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            get = build_opener(ProxyHandler({})).open
            question = "goal=tracks_down(bobby,dandelion)&view=pictures"
            assert json.load(get(f"{address}why.json?{question}"))["verdict"] == "yes"
            assert b"data:image/png" in get(f"{address}why?{question}").read()
            assert b".tree" in get(f"{address}static/tree.css").read()
            demo.send_signal(signal.SIGINT)
            assert demo.communicate(timeout=60) == ("", "Stopped.\n")
            assert demo.returncode == 0
        finally:
            demo.kill()
