"""A date's Daily is fixed when it is first dealt."""

from door.store import dailies
from door.store.dailies import Outcome
from tests.store.helpers import DAY, NEXT_DAY, caller, start
from tests.support.saves import BOOK


def test_another_secret_or_other_terms_change_only_the_dates_not_yet_dealt(db):
    first, later = (
        start(db, caller(db, "Ann"), "dallas", daily=True),
        dailies.of(db, BOOK, "dallas", NEXT_DAY),
    )
    db.execute("UPDATE dailies SET bots = 'spender', target = NULL")  # as another version's terms
    db.execute("UPDATE install SET secret = x'00'")

    second = start(db, caller(db, "Bob"), "dallas", daily=True)

    assert (second.seed, second.bots, second.target) == (first.seed, ("spender",), None)
    assert dailies.of(db, BOOK, "dallas", NEXT_DAY).seed != later.seed


def test_the_houses_result_on_other_cards_is_not_kept(db):
    daily = dailies.deal(db, BOOK, "dallas", DAY)
    dailies.note_house(db, daily._replace(seed="dealt under a wrong clock"), Outcome(1, (1,), True, 1, None))
    assert dailies.dealt(db, "dallas", DAY) == daily
