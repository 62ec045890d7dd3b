"""The one call into SWI-Prolog, text in and text out, through pyswip or janus-swi."""

import ctypes
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from prolog.errors import Error

Bridge = Callable[[str], str]
ENTRY = str(Path(__file__).with_name("core") / "bridge.pl")
INSTALL = "Install it with apt (swi-prolog-nox), Homebrew or conda-forge (swi-prolog)."


def find_swipl() -> str:
    beside_python = shutil.which("swipl", path=Path(sys.executable).parent)
    found = shutil.which(os.environ.get("PROOFWALK_SWIPL") or beside_python or "swipl")
    if not found:
        raise Error(f"SWI-Prolog was not found. {INSTALL}")
    return found


def connect() -> Bridge:
    """Start Prolog in this process."""
    dump = subprocess.check_output([find_swipl(), "--dump-runtime-variables"], text=True)
    runtime = dict(re.findall(r'(\w+)="(.*)";', dump))
    if int(runtime["PLVERSION"]) < 90000:
        raise Error(f"This SWI-Prolog is older than 9.0. {INSTALL}")
    # Left to guess, either library may pair one installation's code with another's home.
    os.environ.update(SWI_HOME_DIR=runtime["PLBASE"], LIBSWIPL_PATH=runtime["PLLIBSWIPL"])
    name = os.environ.get("PROOFWALK_BRIDGE") or ("janus" if find_spec("janus_swi") else "pyswip")
    return _janus() if name == "janus" else _pyswip()


def _janus() -> Bridge:
    import janus_swi

    janus_swi.query_once("use_module(File)", {"File": ENTRY})
    return lambda request: str(
        janus_swi.apply_once("bridge", "answer", request.encode(errors="replace").decode())
    )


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
        core.PL_put_chars(terms, core.PL_STRING | core.REP_UTF8, len(data), data)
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
