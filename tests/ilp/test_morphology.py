import inflect
import pytest

from proofwalk.explain.language import english
from proofwalk.ilp import morphology
from proofwalk.ilp.data import naming

LIBRARY = inflect.engine()
NOUNS = """account address alias analysis batch bonus box bus cache calorie campus case category
child church city class company cookie course crisis curve customer day diagnosis dish drive foot
half hero house invoice key knife leaf man match movie order payment person photo pie policy potato
purchase series shelf shoe size species status tax tie tooth virus wish woman"""
VERBS = "carry churn do drive fix fly give go have live miss owe pay push watch"


@pytest.mark.parametrize("noun", NOUNS.split())
def test_a_noun_has_the_forms_that_the_library_gives(noun):
    many = LIBRARY.plural_noun(noun)
    assert morphology.plural(noun) == many
    assert morphology.singular(many) == noun == morphology.singular(noun)


@pytest.mark.parametrize("verb", VERBS.split())
def test_a_verb_has_the_forms_that_the_library_gives(verb):
    finite = morphology.with_s(verb)
    assert LIBRARY.plural_verb(finite) == verb == morphology.base(finite)


def test_tables_and_counts_share_these_forms():
    tables = ["TimeSeries", "order_items", "people", "news"]
    assert [*map(naming.singular, tables)] == ["time series", "order item", "person", "news"]
    assert english.count(2, "other class") == "2 other classes"
