"""What several test files share. No test file imports another."""

from pathlib import Path

TESTS = Path(__file__).parents[1]
ROOT = TESTS.parent
CASES = TESTS / "cases"
FIXTURES = TESTS / "fixtures"
