import proofwalk
from proofwalk.cli import EXAMPLES


def test_the_thesis_dialogue():
    with proofwalk.learn(EXAMPLES / "beer") as model:
        assert model.predict("style('5', stout)")
        ask = model.chat().ask
        predicted = "The model predicts that beer 7 has the style Porter."
        assert ask("what style is beer 7?").text == predicted
        assert ask("why?").text.splitlines()[1:] == [
            "1. Beer 7 has a low bitterness (18).",
            "2. 18 is at most 36.",
            "3–8. Beer 7 does not have the style Barleywine, Belgian strong ale, Blanche, IPA, "
            "Lager or Pilsner.",
        ]
        denial, offer = ask("why not Stout?").text.splitlines()
        assert denial.startswith("The model predicts that beer 7 does not have the style Stout.")
        assert offer.startswith("Offer 1: If beer 7 had a medium-high bitterness (37")
        assert ask('what does "black" mean?').text == "A black colour is one from 29 to 45 SRM."
        assert ask("what is bitterness?").text.startswith("Bitterness is the taste that hops give")
        assert ask("is there another explanation?").text == (
            "No other change would do it. Offer 1 still stands: "
            "beer 7 has a medium-high bitterness (37, instead of 18)."
        )
        assert "bitterness (21" in ask("why is beer 1 not a Lager?").text
        assert ask("another explanation").text.startswith("Offer 2: If beer 1 had a straw colour")
        assert ask("ok, I accept that").act == "accept"


def test_limits_take_the_tasks_comparatives_and_the_datas_digits():
    with proofwalk.learn(EXAMPLES / "beer") as model:
        ask = model.chat().ask
        ask("what would make beer 7 a Stout?")
        assert ask("beer 7 can't get darker").text.startswith(
            "Noted: beer 7's colour does not go up."
        )
        ask("what would make beer 1 not a Blanche?")
        assert ask("the strength must be above 0.042").text.startswith(
            "Noted: beer 1's strength is over 0.042."
        )
        ask("what if its colour were 60?")
        assert "As supposed, beer 1 has a colour of 60" in ask("show me").text
