from proofwalk.cli import main

main(prog_name="proofwalk")
