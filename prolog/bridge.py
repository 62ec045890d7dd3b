"""The one call into SWI-Prolog, text in and text out, through pyswip or janus-swi."""

import ctypes
import locale
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from proofwalk.prolog.errors import Error

Bridge = Callable[[str], str]
ENTRY = str(Path(__file__).with_name("core") / "bridge.pl")
LARGE = 50_000_000  # characters
INSTALL = "Install it with apt (swi-prolog-nox), Homebrew or conda-forge (swi-prolog)."


def find_swipl() -> str:
    if named := os.environ.get("PROOFWALK_SWIPL"):
        if not (found := shutil.which(named)):
            raise Error(f"PROOFWALK_SWIPL is {named}, which is no program. Correct or unset it.")
        return found
    if not (
        found := shutil.which("swipl", path=Path(sys.executable).parent) or shutil.which("swipl")
    ):
        raise Error(f"SWI-Prolog was not found. {INSTALL}")
    return found


def connect() -> Bridge:
    """Start Prolog in this process."""
    swipl = find_swipl()
    dump = subprocess.run([swipl, "--dump-runtime-variables"], capture_output=True, text=True)
    runtime = dict(re.findall(r'(\w+)="(.*)";', dump.stdout))
    if not all(map(runtime.get, ("PLVERSION", "PLBASE", "PLLIBSWIPL"))):
        raise Error(f"{swipl} is not an SWI-Prolog that has its shared library. {INSTALL}")
    if int(runtime["PLVERSION"]) < 90000:
        raise Error(f"This SWI-Prolog is older than 9.0. {INSTALL}")
    # Left to guess, either library may pair one installation's code with another's home.
    os.environ.update(SWI_HOME_DIR=runtime["PLBASE"], LIBSWIPL_PATH=runtime["PLLIBSWIPL"])
    installed = ["janus", "pyswip"] if find_spec("janus_swi") else ["pyswip"]
    name = os.environ.get("PROOFWALK_BRIDGE") or installed[0]
    if name not in installed:
        raise Error(f"The bridge {name} is not installed. Install it, or unset PROOFWALK_BRIDGE.")
    _use_unicode_locale()
    with _without_init_file():
        return _janus() if name == "janus" else _pyswip()


def _use_unicode_locale() -> None:
    """Prolog asks the C library which characters are letters, and in which case."""
    for name in ("C.UTF-8", "en_US.UTF-8"):  # Older macOS has only the second.
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)
            os.environ["LC_ALL"] = name
            return


@contextmanager
def _without_init_file() -> Iterator[None]:
    """Neither library can pass `-f none`, and a user's init.pl could change a task's meaning."""
    before = os.environ.copy()
    os.environ.setdefault("XDG_DATA_HOME", f"{before.get('HOME')}/.local/share")  # for packs
    os.environ.update(dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CONFIG_DIRS"), os.devnull))
    yield
    os.environ.clear()
    os.environ.update(before)


def _janus() -> Bridge:
    import janus_swi

    janus_swi.query_once("use_module(File)", {"File": ENTRY})
    litter = 0

    def answer(request: str) -> str:
        # A request becomes an atom, and Prolog collects atoms by their number, not their size.
        nonlocal litter
        if litter > LARGE:
            litter = 0
            janus_swi.cmd("system", "garbage_collect_atoms")
        litter += len(request)
        text = request.encode(errors="replace").decode()
        return str(janus_swi.apply_once("bridge", "answer", text))

    return answer


def _pyswip() -> Bridge:
    from pyswip import core

    # Outside a foreign predicate, nothing else frees the buffers of text conversions.
    # Indexing avoids pyswip's declarations, which take the mark for a pointer in both.
    mark_buffers = core._lib["PL_mark_string_buffers"]
    free_buffers = core._lib["PL_release_string_buffers_from_mark"]

    def call(module: str, name: str, text: str, arity: int) -> str:
        frame, terms = core.PL_open_foreign_frame(), core.PL_new_term_refs(arity)
        data, reply = text.encode(errors="replace"), ctypes.c_char_p()
        mark = ctypes.c_size_t()
        mark_buffers(ctypes.byref(mark))
        kind = core.PL_ATOM if len(text) > LARGE else core.PL_STRING  # A string takes stack.
        core.PL_put_chars(terms, kind | core.REP_UTF8, len(data), data)
        core.PL_call_predicate(
            None, core.PL_Q_NODEBUG, core.PL_predicate(name, arity, module), terms
        )
        core.PL_get_chars(terms + arity - 1, ctypes.byref(reply), core.CVT_STRING | core.REP_UTF8)
        answer = (reply.value or b"").decode(errors="replace")
        free_buffers(mark)
        core.PL_discard_foreign_frame(frame)
        return answer

    call("user", "use_module", ENTRY, 1)
    return lambda request: call("bridge", "answer", request, 2)
