from lexmente.web.languages import language
from lexmente.workflows.entries.paraphrasing import Reason


def test_every_reason_for_declining_a_test_is_translated():
    assert {reason.value for reason in Reason} <= language("pt").translations.keys()
