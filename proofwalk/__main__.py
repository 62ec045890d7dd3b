import proofwalk

try:
    proofwalk.refuse_shadows()  # `python -m` looks in the working directory first.
except ImportError as error:
    raise SystemExit(f"Error: {error}") from None
from proofwalk.cli import main

main(prog_name="proofwalk")
