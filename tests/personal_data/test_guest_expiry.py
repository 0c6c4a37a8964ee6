"""Guests are erased only once nobody can reach their work."""

from tests.support.multiplayer.seated import Venue, all_in
from tutor.engine import Rules
from tutor.learners.school import LOCAL
from tutor.personal_data.service.erasing import note_visits, prune_guests
from tutor.personal_data.service.progress_codes import issue_code
from tutor.store.models import LearnerRow, MatchRow

DAY = 24 * 60


def stored(school, model=LearnerRow):
    with school.database.reading() as session:
        return {row.id for row in session.find_all(model)}


def arrive(school, *names):
    for name in names:
        school.learner(name).set_house_rules(Rules(target=15))
    prune_guests(school)


def pass_days(school, days):
    """With the server running on the last two."""
    for wait in (days - 1, 1):
        school.clock.wait(wait * DAY)
        while prune_guests(school):
            pass


def test_only_a_guest_whose_cookie_has_expired_and_who_has_no_code_is_erased(group):
    school = group.school
    crowd = {f"guest {n}" for n in range(25)}
    arrive(school, LOCAL, "coded", "reader", "answerer", *crowd)
    issue_code(school, "coded", "request")
    everyone = stored(school)
    pass_days(school, 400)
    assert stored(school) == everyone
    note_visits(school, ["reader", "one who has stored nothing"])
    school.learner("answerer").set_house_rules(Rules(target=30))
    pass_days(school, 4)
    assert stored(school) == everyone - crowd
    pass_days(school, 400)
    assert stored(school) == {LOCAL, "coded", *(student.id for student in group.students)}


def test_a_clock_that_is_years_fast_for_a_day_erases_nobody(school, clock):
    arrive(school, "ana")
    for years in (5, 0, -5, 0):
        clock.wait(years * 365 * DAY)
        prune_guests(school)
    assert stored(school) == {"ana"}


def test_a_match_stays_until_both_of_its_players_are_gone(school, clock):
    venue = Venue(school)
    ana, beto = players = venue.match()
    table = venue.finish(players, all_in)
    prune_guests(school)
    clock.wait(200 * DAY)
    note_visits(school, [beto.id])
    pass_days(school, 204)
    assert (ana.id in stored(school), stored(school, MatchRow)) == (False, {table.id})
    pass_days(school, 200)
    assert stored(school) == stored(school, MatchRow) == set()
