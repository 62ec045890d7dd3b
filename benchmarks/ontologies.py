"""Cross-validated F1 on SML-Bench's ontologies: python benchmarks/ontologies.py FOLDER..."""

import subprocess
import sys
from pathlib import Path

for folder in map(Path, sys.argv[1:]):
    data = [folder / f"{folder.name}.owl", "--pos", folder / "pos.txt", "--neg", folder / "neg.txt"]
    print(folder.name, flush=True)
    subprocess.run([sys.executable, "-m", "proofwalk", "cv", *data, "--folds", "10"], check=True)
