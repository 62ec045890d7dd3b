"""Dates as terms, and as day numbers."""

from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from proofwalk.prolog.dates import day_number, from_day_number, roundest_day, typed_date
from proofwalk.prolog.terms import compound


@settings(derandomize=True, max_examples=300)
@given(st.dates(), st.integers(1, 800))
def test_a_cut_is_in_its_gap_and_as_round_as_the_gap_allows(start, width):
    low = min(day_number(start), day_number(date.max) - width)
    gap = [from_day_number(low + n + 1) for n in range(width)]

    def roundness(day):
        return (day.day == 1) + (day.day == day.month == 1)

    cut = from_day_number(roundest_day(low, low + width))
    assert cut in gap and roundness(cut) == max(map(roundness, gap))


def test_a_typed_date_is_in_either_iso_form_and_in_the_calendar():
    def minus(year, month, day):
        return compound("-", compound("-", year, month), day)

    for term in (minus(2024, 2, 29), "2024-02-29", 20240229):
        assert typed_date(term) == date(2024, 2, 29)
    for term in (minus(2023, 2, 29), minus(24, 2, 1), "2024-W05-1", 20240600, 44927, 2.5):
        assert typed_date(term) is None
