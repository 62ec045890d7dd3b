"""Groups of cases: their values, labels and verdicts, held as columns."""
