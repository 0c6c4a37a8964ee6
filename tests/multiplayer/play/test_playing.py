from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from tests.support.multiplayer.seated import SHORT, Venue, all_in, log_of, place_of, table_of
from tutor.coach.bots import stand_in_move
from tutor.engine import Hand, Rules
from tutor.engine.cards import Card
from tutor.engine.signs import Sign
from tutor.match.model.events import NewDeal, Play, Start, parse_event
from tutor.match.model.log import MatchLog
from tutor.match.model.table_talk import PHRASES
from tutor.multiplayer.tables.model import TableOptions, TableStatus
from tutor.multiplayer.tables.service.presence import GRACE
from tutor.store.models import MatchEventRow
from tutor.text.messages import RefusedError


@pytest.fixture
def venue(school, clock):
    return Venue(school)


def on_turn(players):
    return players[log_of(players[0]).to_act]


def stored(school, kind):
    with school.database.reading() as connection:
        found = connection.find_all(MatchEventRow, MatchEventRow.kind == kind)
    return sorted(found, key=lambda row: row.position)


def test_a_move_is_accepted_once_and_in_turn(venue, school):
    players = venue.match()
    mover = on_turn(players)
    sight, waiting = place_of(mover).sight, next(p for p in players if p is not mover)
    with pytest.raises(RefusedError, match="moved on"):
        place_of(waiting).play(sight.turn, "truco")
    with pytest.raises(RefusedError):
        place_of(mover).play(sight.turn, place_of(waiting).sight.view.held[0])

    def press(place, action):
        with suppress(RefusedError):
            place.play(sight.turn, action)
            return action

    with ThreadPoolExecutor(6) as pool:
        made = pool.map(press, [place_of(mover) for _ in range(6)], sight.view.held * 2)
    (accepted,) = filter(None, made)
    assert [row.data["action"] for row in stored(school, "play")] == [accepted]


def test_senas_and_hints_reach_only_who_may_see_them(venue, school):
    players = venue.match(seats=4, hints=True)
    place_of(players[1]).signal(1, (Sign.ESPADA,))
    with pytest.raises(RefusedError):
        place_of(players[1]).signal(1, (Sign.TWO,))
    sights = [place_of(player).sight for player in players]
    assert [any(sight.view.signs) for sight in sights] == [False, True, False, True]
    place = place_of(on_turn(players))
    place.take_hint(place.sight.turn, 2)
    assert [place_of(p).sight.help.hint for p in players] == [
        2 * (n == place.chair) for n in range(4)
    ]
    firsts = [parse_event(k, stored(school, k)[0].data) for k in ("start", "deal", "signs", "hint")]
    seen = {e.kind: [chair for chair in range(4) if e.seen_from(chair) == e] for e in firsts}
    assert seen == {"start": [], "deal": [], "signs": [1, 3], "hint": [place.chair]}
    onlooker = log_of(players[0]).sight(None).view
    assert (onlooker.dealt, onlooker.signs) == ((), ())


def test_hints_are_refused_unless_the_table_has_them(venue):
    place = place_of(on_turn(venue.match()))
    with pytest.raises(RefusedError, match="without hints"):
        place.take_hint(place.sight.turn, 1)


def test_talk_is_set_phrases_in_moderation_and_buys_no_time(venue):
    players = venue.match()
    place, due = place_of(on_turn(players)), table_of(players[0]).due_at
    venue.wait(5)
    phrases = list(PHRASES)
    for phrase in (phrases[0], *phrases[:4]):
        place.say(phrase)
    with pytest.raises(RefusedError, match="enough talk"):
        place.say(phrases[4])
    with pytest.raises(ValueError, match="no phrase"):
        place.say("<b>hola</b>")
    assert [remark.phrase for remark in place_of(players[1]).sight.remarks] == phrases[:4]
    assert table_of(players[0]).due_at == due


def test_the_clock_moves_at_the_deadline_and_missing_turns_in_a_row_forfeits(venue, school):
    players = venue.match(turbo=True)
    absent = on_turn(players)
    venue.wait(14.9)
    assert not stored(school, "play")
    venue.wait(0.1)
    assert [row.data["timed_out"] for row in stored(school, "play")] == [True]
    present = next(player for player in players if player is not absent)
    while table_of(present).status is TableStatus.PLAYING:
        venue.step([present], stand_in_move)
    chair = table_of(present).chair_of(absent.id)
    assert table_of(present).standing[-2:] == (1 - chair, chair)
    assert sum("timed_out" in row.data for row in stored(school, "play")) == 5


def test_when_both_sides_vanish_nobody_forfeits(venue):
    venue.set(chips=True)
    players = venue.match()
    while table_of(players[0]).status is TableStatus.PLAYING:
        venue.until_due(players[0])
    assert table_of(players[0]).status is TableStatus.CALLED_OFF
    assert place_of(players[0]).sight.deserted
    assert [player.purse().chips for player in players] == [30_000, 30_000]


def test_servers_that_all_find_a_move_due_make_it_once(venue, school, clock):
    ana, servers = venue.enter(), [venue, Venue(school), Venue(school)]
    ana.create(TableOptions(4, SHORT, turbo=True), bot="club")
    venue.exit(ana)
    with ThreadPoolExecutor(3) as pool:
        while len(stored(school, "deal")) < 2:
            clock.now += timedelta(seconds=5)
            before = log_of(ana).turn
            list(pool.map(Venue.tick, servers))
            assert log_of(ana).turn - before in (0, 1)
    own = table_of(ana).chair_of(ana.id)
    assert not log_of(ana).hands[0].played(own).turns  # the clock made them all


@pytest.mark.parametrize("restarted", [False, True])
def test_downtime_pauses_the_clock_where_it_was(venue, school, clock, restarted):
    ana, _ = venue.match()
    venue.wait(20)
    clock.wait(600)
    (Venue(school) if restarted else venue).tick()
    assert table_of(ana).due_at - clock.now == timedelta(seconds=40) + GRACE
    assert not stored(school, "play")


def test_no_turn_expires_while_another_server_may_be_down(venue, school, clock):
    players, other = venue.match(turbo=True), Venue(school)
    venue.wait(12)
    other.tick()
    venue.wait(4)  # past the deadline, but the other has not been silent for long yet
    assert not stored(school, "play")
    venue.wait(3)
    assert table_of(players[0]).due_at - clock.now == timedelta(seconds=3) + GRACE
    venue.until_due(players[0])
    assert len(stored(school, "play")) == 1


def test_a_second_server_that_nobody_used_comes_and_goes_without_touching_a_clock(venue, school):
    (ana, _), other = venue.match(), Venue(school)
    due = table_of(ana).due_at
    other.tick()
    other.keeper.stop()
    venue.wait(10)
    assert table_of(ana).due_at == due


def test_the_people_of_a_dead_server_go_offline(venue, school):
    watcher, _ = venue.enter(), Venue(school).enter()
    assert len(watcher.lobby().online) == 1
    venue.wait(8)
    assert watcher.lobby().online == []


def test_an_idle_server_has_nothing_to_wake_for(venue):
    players = venue.match()
    venue.finish(players, all_in)
    for player in players:
        venue.exit(player)
    assert venue.tick() is None


@pytest.mark.parametrize("seats", [2, 4, 6])
@pytest.mark.parametrize("seed", range(12))
def test_a_best_of_three_keeps_each_side_its_points(seats, seed):
    rng, rules = Random(seed), Rules(target=12, flor=seed % 2 == 0)
    log, score, won, manos = MatchLog.open(Start(rules, seats, games=3)), [0, 0], [0, 0], []
    while not (log.hands and log.over):
        first, *signs = log.dealing(rng, range(seats))
        log = log.after(first, *signs)
        if isinstance(first, NewDeal):
            manos.append(log.sight(0).chairs[0])
        while (chair := log.to_act) is not None:
            action = rng.choice(log.view(chair).legal())
            log = log.after(Play(action))
        for side in (0, 1):
            score[side] += log.hand.points[log.view(side).side]
        assert log.standing.score == tuple(score)
        if 12 in score:
            won[score.index(12)] += 1
            score = [0, 0]
        assert (log.standing.won, log.over) == (tuple(won), 2 in won)
    assert log.standing.winner == won.index(2)
    assert manos == [(manos[0] + hand) % seats for hand in range(len(manos))]


def test_the_clock_never_calls_raises_or_folds():
    rng = Random(3)
    for _ in range(300):
        hand = Hand.deal(rng, Rules(flor=rng.random() < 0.5), seats=rng.choice((2, 4)))
        while not hand.finished:
            move = stand_in_move(hand.view(hand.to_act))
            assert move in hand.legal()
            assert isinstance(move, Card) or move in ("quiero", "no_quiero")
            hand = hand.play(rng.choice(hand.legal(mazo=False)))


@pytest.mark.parametrize(
    ("cards", "actions", "move"),
    [
        ("1e 1b 4c", "truco", "quiero"),
        ("4e 5b 6c", "truco", "no_quiero"),
        ("7e 6e 4c", "envido", "quiero"),
        ("4e 5b 6c", "falta_envido", "no_quiero"),
        ("1e 2b 4c", "12o", "2b"),
    ],
)
def test_the_clock_makes_a_sensible_move(cards, actions, move):
    hand = Hand.from_cards(["12o 3c 5o", cards]).play_all(actions.split())
    assert stand_in_move(hand.view(1)) == move
