from proofwalk.ilp.aleph.scores import SCORES
from proofwalk.ilp.task.settings import LEGAL


def test_the_setting_offers_every_score_and_no_other():
    assert LEGAL["evalfn"].words == tuple(SCORES)
