from random import Random

import pytest

from tutor.classroom.accounts.model import Person
from tutor.classroom.roster.model.import_plan import match_people

NAMES = ["Ana Luna", "Leo Paz", "Eva Ruiz", "Ángel Sosa", "Ángel Sosa"]
ALL = [0, 1, 2, 3, 4]
BUT_NAMESAKES = [0, 1, 2, [3], [4]]


def numbered(first, names=NAMES, width=0):
    return [Person(name, id=str(n).zfill(width)) for n, name in enumerate(names, first)]


def matched(known, incoming):
    """For each, who they are; in a list, who they may be."""
    found = match_people([[person] for person in known], incoming)
    answers = {place: index if sure else [index] for place, (index, sure) in found.items()}
    return [answers.get(place) for place in range(len(incoming))]


@pytest.mark.parametrize("field", ["id", "canvas_id", "login", "email"])
def test_a_detail_tells_namesakes_apart_and_with_another_name_is_a_question(field):
    known = [Person(name, **{field: f"x{n}"}) for n, name in enumerate(NAMES)]
    assert matched(known, known[::-1]) == ALL[::-1]
    assert matched(known, [Person("Nina Vera", **{field: "X0"})]) == [[0]]


def test_names_match_loosely_and_namesakes_are_counted():
    incoming = map(Person, ["SOSA ANGEL", "luna ana", "Angel Sosa", "Ángel Sosa", "Ángel Sosa"])
    assert matched([*map(Person, NAMES)], [*incoming]) == [None, 0, 3, 4, None]


def test_the_same_order_of_words_comes_first():
    known = [Person("María José Paz"), Person("José María Paz")]
    assert matched(known, known[::-1]) == [1, 0]


@pytest.mark.parametrize(
    ("known", "incoming", "expected"),
    [
        (numbered(40123450), numbered(1, width=3), BUT_NAMESAKES),
        (numbered(40123450), numbered(77123450), BUT_NAMESAKES),
        (numbered(1), numbered(3), BUT_NAMESAKES),  # the same numbers, for other students
        (numbered(40123450), numbered(40123450, width=10), ALL),
        (numbered(1), [*map(Person, NAMES)], ALL),
    ],
)
def test_another_systems_ids_make_no_duplicates(known, incoming, expected):
    assert matched(known, incoming) == expected


def test_a_known_name_with_another_id_or_email_is_a_question_unless_its_owner_is_listed():
    known, new = numbered(40123450), Person("Leo Paz", id="41999999")
    assert matched(known, [known[0], new]) == [0, [1]]
    assert matched(known, [new, *known]) == [None, *ALL]
    assert matched([Person("Ana", email="a@a.org")], [Person("Ana", email="b@a.org")]) == [[0]]


@pytest.mark.parametrize("name", ["Ana Inés Luna", "Ana Luna Vera", "Anna Luna", "Ana Lunna"])
def test_a_name_that_is_nearly_the_same_is_a_question_unless_an_id_settles_it(name):
    known = numbered(40123450)
    assert matched(known, [Person(name)]) == [[0]]
    assert matched(known, [Person(name, id="40123450")]) == [0]
    assert matched(known, [Person(name, id="41999999")]) == [None]


def test_a_list_numbered_again_after_a_newcomer():
    incoming = numbered(1, ["Rita Báez", *NAMES[:4]])
    assert matched(numbered(1, NAMES[:4]), incoming) == [None, 0, 1, 2, 3]


def test_siblings_share_an_email():
    known = [Person(name, email="home@example.org") for name in ("María Luna", "Leo Luna")]
    twin = Person("Mario Luna", email="home@example.org")
    assert matched(known, [twin, *known[::-1]]) == [None, 1, 0]
    assert matched(known, [twin]) == [[0]]


def test_any_list_matches_itself_and_no_one_is_matched_twice():
    rng = Random(2)

    def some():
        ids, emails = ["", "1", "2", "40123456"], ["", "a@example.org", "b@example.org"]
        return [
            Person(rng.choice(NAMES), id=rng.choice(ids), email=rng.choice(emails))
            for _ in range(rng.randrange(8))
        ]

    for _ in range(300):
        known = some()
        assert matched(known, known) == list(range(len(known)))
        found = [match.known for match in match_people([[p] for p in known], some()).values()]
        assert len(found) == len(set(found))
