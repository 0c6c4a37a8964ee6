"""Practice and guided hands with four and six players."""

from functools import partial
from itertools import starmap

import pytest

from tests.support.driving import Driver, this_learner
from tests.support.matches import begin_practice, deal, solo
from tests.support.playing import played
from tests.support.review_pages import history, tap, wait
from tests.support.reviewing import COACH, play
from tutor.course.model.chapter import Guide
from tutor.engine import Rules
from tutor.engine.signs import Sign
from tutor.learners.journal import Journal
from tutor.learners.learner import set_table_size
from tutor.learners.ticket import this_ticket
from tutor.match.model.events import (
    ChooseOpponent,
    OwnCount,
    Play,
    SayCount,
    Signal,
    parse_event,
)
from tutor.match.model.log import MatchLog
from tutor.practice.model import SoloGame, solo_start
from tutor.practice.service import SavedGuides
from tutor.practice.widgets.guided_hands import GuidedHands
from tutor.text.messages import joined, say
from tutor.ui.context import Context
from tutor.widgets import Tutor

pytestmark = pytest.mark.usefixtures("own_data")

FOUR = ("3e 3c 5o", "2b 6c 7b", "1e 1b 4c", "7o 6o 12c")  # counts of 5, 29, 4 and 33
SIX = (*FOUR, "4e 5b 10o", "11e 5c 6b")
NEXT_SIX = ("1e 4c 5o", "2b 6c 7b", "3e 4b 5c", "7o 6o 12c", "4e 5b 10o", "1b 3c 6b")
WORDS = joined("Words of the lesson.")


def sit(hands, actions="", score=(0, 0), **rules):
    """The practice page, at a match that opens with these cards and moves."""
    begin_practice(this_learner(), played("", hands, score, **rules), ChooseOpponent("club"))
    set_table_size(this_learner(), len(hands))
    play(Tutor("en").practice().root.saved, actions)
    return Driver(Tutor("en").practice())


def assert_nothing_hidden_is_sent(table):
    game, sent = table.root.game, str(table.widget.frame)
    others = set(range(game.sight.seats)) - {game.chair}
    for card in {c for p in others for c in game.log.sight(p).cards} - set(game.sight.view.face_up):
        assert f"tt-card-{card}" not in sent
    assert not any(game.sight.view.signs_of(seat) for seat in game.sight.view.rivals)


def test_each_size_keeps_its_own_match_and_the_choice_is_remembered():
    table = Driver(Tutor("en").practice())
    table.press("opponent", "club")
    table.press("play")
    pages = {"2": table.page.select_one(".tt-game")}
    for seats in "46":
        table.press("size", seats)
        assert len(table.page.select(".tt-chair")) == int(seats)
        assert table.root.game.log.opponent == "club"
        table.press("ready")
        pages[seats] = table.page.select_one(".tt-game")
        assert Driver(Tutor("en").practice()).page.select_one(".tt-game") == pages[seats]
    for seats, page in pages.items():
        table.press("size", seats)
        assert page and table.page.select_one(".tt-game") == page


def test_senas_are_stored_with_the_deal_and_with_the_seats_that_see_them():
    table = sit(FOUR, "mazo")
    table.press("deal")
    assert not table.controls("bot") and not table.controls("play")
    table.press("sign", "basto")
    table.press("ready")
    journal = Journal(this_learner(), "practice/4")
    journal.read()
    dealt, *signs = starmap(parse_event, journal.entries[-5:])
    assert len(dealt.hands) == 4
    seen = {sent.chair: [chair for chair in range(4) if sent.seen_from(chair)] for sent in signs}
    assert seen == {0: [0, 2], 1: [1, 3], 2: [0, 2], 3: [1, 3]}
    game = table.root.game
    assert game.log.view(2).signs_of(game.sight.view.seat) == (Sign.BASTO,)
    assert game.log.view(1).signs_of(game.sight.view.seat) == ()
    assert table.controls("bot")


def test_the_page_is_the_same_whatever_the_rivals_hold_and_signal():
    first = sit(FOUR).widget.frame["html"]
    assert "Your partner signals the 1 de espadas and the 1 de bastos." in first
    assert sit((FOUR[0], "4e 5b 6b", FOUR[2], "7e 3b 1o")).widget.frame["html"] == first


def test_a_false_sena_is_explained_and_can_be_taken_back_or_sent():
    table = sit(FOUR)
    table.press("sign", "basto")
    assert "“Wink” says that you hold the 1 de bastos, and you do not." in table.text
    assert "Send anyway" in table.text
    table.press("sign", "nothing")
    assert "but you hold the 3 de espadas and the 3 de copas" in table.text
    table.press("sign", "three")
    assert "another of your cards has a seña" in table.text
    table.press("sign", "three")
    assert "That says it all." in table.text
    for bad in ("wink", "two two two two"):
        table.send("ready", bad)
    table.press("ready", "three three")
    assert "You signal a 3 and a 3." in table.text
    table.send("ready", "two")
    assert table.root.game.sight.view.signs_of(0) == (Sign.THREE, Sign.THREE)
    table.press("replay")
    assert table.controls("ready") and "Your partner signals" in table.text


def test_a_silent_learner_may_signal_later_and_earlier_moves_are_judged_without_it():
    table, threes = sit(FOUR, "signs: 5o 2b 4c 7o 6o"), (Sign.THREE, Sign.THREE)
    table.press("signal")
    assert "played or not" in table.text and not table.controls("play")
    assert Driver(Tutor("en").practice()).page == table.page
    table.send("ready", "three three")
    game = table.root.game
    assert game.log.view(2).signs_of(0) == threes and not table.controls("signal")
    assert [game.log.current.played(0).view(at).signs_of(0) for at in (0, 5)] == [(), threes]
    table.press("take_back")
    assert table.root.game.log.current.played(0).view(0).signs_of(0) == threes
    assert table.controls("play")


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ("3e truco quiero", "Your partner had to answer, and “quiero” stands for your whole side."),
        ("3e 2b truco", "Your partner called “truco” for your whole side."),
        ("3e 2b mazo", "Your partner went to the mazo, and that folds your whole side."),
        ("3e 2b 4c truco", "You answer for your whole side."),
    ],
)
def test_whoever_speaks_for_the_side_is_pointed_out(actions, words):
    assert words in sit(FOUR, actions).text


@pytest.mark.parametrize(("signs", "refuses"), [("espada basto", False), ("nothing", True)])
def test_the_partner_answers_by_the_learners_senas_and_not_their_cards(signs, refuses):
    hands = ("1e 1b 5o", "2b 3c 7b", "4e 5b 4c", "7o 6o 12c")
    game = SoloGame(MatchLog.open(solo_start(played("", hands), signs=False)), COACH)
    game = game.after(Signal(0, tuple(map(Sign, signs.split()))))
    for action in ("envido", "no_quiero", "5o", "truco"):
        game = game.after(Play(action))
    assert (game.bot_action() == "no_quiero") == refuses


def test_a_tap_is_not_lost_to_a_bots_move_and_taking_back_undoes_them_all():
    table = sit(FOUR, "3e")
    step = table.widget.frame["step"]
    table.press("bot")
    table.send("take_back", step=step)
    assert table.root.game.log.hand.actions == ()


@pytest.mark.parametrize(
    ("seat", "right", "reason"),
    [(1, "29", "beats 5"), (2, "son_buenas", "does not beat 29"), (3, "33", "beats 29")],
)
def test_ones_own_count_is_measured_against_the_best_said_so_far(seat, right, reason):
    game = solo(played("envido", FOUR), seat)
    game = game.after(OwnCount(True), Play("quiero"), SayCount(right))
    assert game.sight.announcement.correct and reason in say(game.sight.announcement.reason, "en")


def test_a_learner_without_flor_owes_no_count_when_others_compare_theirs():
    hand = played("", ("3e 3c 5o", "2b 6b 7b", "1c 2c 4c", "7o 6o 12c"), flor=True)
    game = solo(hand)
    game = game.after(OwnCount(True))
    game = game.after(Play("quiero"))
    assert not game.sight.owes_count and game.sight.score == (0, 4)


def test_hints_tutor_mode_and_reviews_are_estimates_and_a_mistake_is_dealt_again():
    table = sit(FOUR)
    table.press("ready")
    table.take_whole_hint()
    assert table.page.select(".tt-headline .tt-estimate")
    assert "What the rivals may hold" in table.text
    table.press("play", "mazo")
    assert "Are you sure?" in table.text and "that is an estimate" in table.text
    table.press("anyway")
    table.press("review_hand")
    assert "Estimate" in wait(table).text
    page = history()
    assert "Unfinished, 0–1" in page.text and "Four players" in page.text
    page.press("learn")
    assert "Your partner signals the 1 de espadas" in page.text
    tap(page, "reveal:")
    assert "These figures are an estimate" in page.text


def test_pica_pica_is_watched_or_skipped_and_only_ones_own_duel_is_reviewed():
    table = sit(SIX, "mazo", (5, 0))
    assert "Coming next. Pica-pica" in table.text
    deal(table.root.saved, NEXT_SIX)
    table = Driver(Tutor("en").practice())
    assert "a falta pays 6" in table.text and not table.controls("ready")
    table.press("bot")
    assert_nothing_hidden_is_sent(table)
    assert not table.controls("hint") and not table.controls("take_back")
    play(table.root.saved, "mazo")
    table = Driver(Tutor("en").practice())
    assert "This duel:" in table.text and not table.controls("review_hand")
    table.press("deal")
    play(table.root.saved, "2b 4e 6c")
    table.post({"sync": True})
    table.press("skip")
    game = table.root.game
    assert (game.sight.duel.number, game.sight.watching, game.sight.view.dealt) == (
        3,
        False,
        ("1b", "3c", "6b"),
    )
    assert Driver(Tutor("en").practice()).page == table.page
    assert_nothing_hidden_is_sent(table)
    play(table.root.saved, "mazo")
    table = Driver(Tutor("en").practice())
    results = [row.text.split("–") for row in table.page.select(".tt-duels b")]
    totals = [sum(map(int, column)) for column in zip(*results, strict=True)]
    assert table.root.game.sight.score == (5 + totals[0], 1 + totals[1])
    page = history()
    assert "Six players · 2 hands" in page.text
    page.press("open")
    assert "only watched" in wait(page).text


def test_the_duels_after_ones_own_can_be_skipped():
    table = sit(SIX, "mazo", (5, 0))
    while not (table.root.game.sight.duel_follows and not table.root.game.sight.watching):
        if table.root.game.sight.hand_over:
            table.press("deal")
        else:
            play(table.root.saved, "mazo")
            table.post({"sync": True})
    table.press("skip")
    sight = table.root.game.sight
    assert sight.hand_over and sight.watching and not sight.duel_follows


def test_a_match_won_in_a_watched_duel_is_listed_as_won():
    table = sit(SIX, "mazo", (24, 0))
    deal(table.root.saved, NEXT_SIX)
    play(table.root.saved, "1e falta_envido quiero")
    table = Driver(Tutor("en").practice())
    assert "Your side wins!" in table.text and "30–1" in table.text
    table.press("review_match")
    page = history()
    assert "Won, 30–1" in page.text
    page.press("open")
    for review in (wait(table), wait(page)):
        assert review.page.select_one(".tt-graph")["aria-label"].endswith("to 100%.")


def guided(guide, rules=None):
    context = Context.for_page("en", this_ticket(0), rules or Rules())
    return Driver(GuidedHands(context, SavedGuides(context.journal("guided/x"), COACH, [guide])))


def test_a_guided_hand_in_pairs_opens_with_senas_and_advises_off_its_line():
    hands = "{}, *{}, {}, {}".format(*FOUR)
    hand = partial(Guide, WORDS, hands, "5o *2b 1e 12c", WORDS, moral=WORDS)
    guide = hand(signs_note=joined("Look up."))
    table = guided(guide)
    assert "Look up." in table.text and "Your partner signals the 7 de oros." in table.text
    table.press("ready")
    table.wait_for_bot()
    assert table.root.game.log.hand.actions == ("5o",)
    table.press("play", "6c")
    table.wait_for_bot()
    assert len(table.root.game.log.hand.actions) > 2 and not table.root.game.on_line
    assert "signals" not in guided(hand(signs_note=guide.signs_note, signs=False)).text


def test_a_guided_hand_shows_its_score_its_rules_and_the_end_of_the_match():
    hands = "*7c 6c 4e, 5o 4o 12b"
    house = {"target": 30, "flor": False}
    guide = Guide(WORDS, hands, "*envido quiero", WORDS, moral=WORDS, score=(28, 29), house=house)
    table = guided(guide, Rules(target=15))
    assert [b.text for b in table.page.select(".tt-tally b")] == ["28", "29"]
    assert "its own house rules" in table.text and "its own" not in guided(guide).text
    table.press("play", "envido")
    table.wait_for_bot()
    assert "win the match" not in table.text
    table.send("say", "33")
    assert "You win the match, 30 to 29!" in table.text and table.controls("next")


def test_before_the_ladder_is_taught_a_hint_has_one_step():
    guide = Guide(WORDS, "*7c 6c 4e, 5o 4o 12b", "*7c", WORDS, moral=WORDS, calls=(), ladder=False)
    table = guided(guide)
    table.press("hint")
    table.send("hint", "move")
    assert table.page.select_one(".tt-hinted")["data-value"] == "7c"
    assert table.page.select(".tt-hint") and not table.page.select(".tt-bar")
    assert not table.controls("hint") and table.root.game.sight.help.hint == 1
