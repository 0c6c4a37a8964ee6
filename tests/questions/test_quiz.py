import pytest

from tutor.engine import Rules
from tutor.engine.cards import parse_cards
from tutor.questions.model.quiz import draw_questions
from tutor.questions.model.replies import YES_NO, Arrange, Number, UnreadableError


@pytest.mark.parametrize(
    "typed",
    [
        "27",
        " 27\t\n",
        "2 7",
        "027",
        "\u00a027\u3000",
        "\u200b2\u200d7\ufeff",
        "\u202a27\u202c",
        "2\u00ad7\u3164",
        "2\ufe0f7",
        "\uff12\uff17",
        "\u0662\u0667",
    ],
)
def test_a_typed_number_survives_the_keyboard(typed):
    assert Number().parse(typed) == "27"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "If you mean zero"),
        (" \u200b\u3000", "If you mean zero"),
        ("veinte", "digits only"),
        ("2.7", "digits only"),
        ("-3", "digits only"),
        ("2_7", "digits only"),
        ("2\u00b2", "digits only"),
        ("1234", "too long"),
        ("9" * 10_000, "too long"),
    ],
)
def test_what_is_not_a_number_is_explained(typed, cause):
    with pytest.raises(UnreadableError, match=cause):
        Number().parse(typed)


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        (YES_NO, "maybe"),
        (Arrange(parse_cards("1e 2e")), "1e"),
        (Arrange(parse_cards("1e 2e")), "1e 1e"),
    ],
)
def test_what_was_not_offered_is_unreadable(reply, text):
    with pytest.raises(UnreadableError):
        reply.parse(text)


def test_a_quiz_covers_its_kinds_from_easy_to_hard():
    questions = draw_questions(["count", "may_envido"], "seed", Rules(), 6)
    assert [q.kind for q in questions] == ["count", "may_envido"] * 3
    assert [q.difficulty for q in questions] == [1, 1, 2, 2, 3, 3]
    assert questions != draw_questions(["count", "may_envido"], "other", Rules(), 6)


@pytest.mark.parametrize(
    ("kinds", "count", "cause"),
    [
        (["count"], 0, "from 1 to 100"),
        (["count"], 101, "from 1 to 100"),
        (["x"], 1, "unknown kind"),
    ],
)
def test_a_quiz_that_cannot_be_made_says_why(kinds, count, cause):
    with pytest.raises(ValueError, match=cause):
        draw_questions(kinds, "seed", Rules(), count)
