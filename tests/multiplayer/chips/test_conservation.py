"""Whatever people and databases do, each purse holds just what its tables' records say."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

from tests.support.classroom import Class
from tests.support.multiplayer.seated import SHORT, Venue, all_in, log_of, table_of
from tests.support.studying import play_round
from tutor.learners.journal import Journal
from tutor.multiplayer.play.service.match_actions import MatchActions
from tutor.multiplayer.tables.model import TableOptions, TableStatus
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.service.seating import lock_room
from tutor.multiplayer.tables.service.storage import read_tables
from tutor.personal_data.service.erasing import erase_student
from tutor.questions.service import SavedQuiz
from tutor.store.errors import StoreError
from tutor.store.models import ChipRow, MatchRow
from tutor.text.messages import RefusedError

ENDS = {
    (TableStatus.OVER, False),
    (TableStatus.OVER, True),
    (TableStatus.CALLED_OFF, False),
}  # with a leaver?
# A match's summary is the last thing that its transaction writes, after any chips.
_FAULT = {
    "sqlite": (
        "CREATE TRIGGER fault AFTER UPDATE OF length ON matches "
        "BEGIN SELECT RAISE(ABORT, 'power cut'); END",
        "DROP TRIGGER fault",
    ),
    "postgresql": (
        "CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS "
        "'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END'; "
        "CREATE TRIGGER fault AFTER UPDATE OF length ON matches EXECUTE FUNCTION fault()",
        "DROP FUNCTION fault CASCADE",
    ),
}


@contextmanager
def dying(database):
    def run(step):
        with database.writing() as session:
            session.connection().exec_driver_sql(_FAULT[session.connection().dialect.name][step])

    run(0)
    yield
    run(1)


def owed(table, chair):
    """The chips and experience that the rules give one chair, worked out without the ledger."""
    stake, standing = table.options.stake, table.standing
    own = 0 if table.arranged else stake
    if table.status is TableStatus.PLAYING:
        return -own, 0
    if table.status is not TableStatus.OVER:
        return 0, 0
    let_down = standing.leaver is not None and table.options.seats > 2
    share = {4: stake * 3 // 2, 6: stake * 4 // 3}[table.options.seats] if let_down else 2 * stake
    if chair % 2 == standing.winner:
        return share - own, stake // 20
    return 0 if let_down and chair != standing.leaver else -own, 0


class Crowd:
    """A class with two tabs each. `choose` returns an action that can be run again, on any tab."""

    def __init__(self, school, seed):
        self.group = Class(school, ("Ana", "Beto", "Cora", "Dani", "Eli", "Fede"))
        self.venue, self.room, self.dice = Venue(school, seed), self.group.room.id, Random(seed)
        self.database, self.answers, self.seen = school.database, Counter(), set()
        self.venue.set(self.room, chips=True, waived=True)
        self.tabs = {s.id: [self.venue.enter(s.id)] for s in self.group.students}
        for tabs in self.tabs.values():
            tabs.append(PlayerActions(tabs[0].learner, self.venue.dice))
            tabs[0].purse()

    def lock(self):
        return lock_room(self.database, self.room, self.group.school.clock())

    def call_off(self, table):
        with self.lock() as locked:
            locked.call_off(table.id)

    def arrange(self, players):
        with self.lock() as locked:
            locked.arrange(TableOptions(rules=SHORT, stake=6_000), players)

    def play_out(self, table):
        """As far as people are to act."""
        while (table := table_of(self.tabs[table.people[0].id][0])) and not table.ended_at:
            log = log_of(self.tabs[table.people[0].id][0], table.id)
            chair = log.to_act if table.begun else None
            if chair is None or not (person := table.chairs[chair].person):
                return
            place = MatchActions(self.tabs[person.id][0].learner, table)
            place.play(log.turn, all_in(log.view(chair)))

    def study(self, player):
        self.group.school.clock.wait(0.001)
        quiz = SavedQuiz(Journal(player.learner, "drill/which_wins"), ["which_wins"], 1)
        quiz.load(SHORT)
        quiz.restart(SHORT)
        play_round(quiz)
        self.answers[player.id] += 1
        player.purse()

    def choose(self, dice, me):
        table, other = table_of(me), dice.choice([p for p in self.tabs if p != me.id])
        if table and table.status is TableStatus.PLAYING:
            return dice.choice(
                [
                    *[lambda tab: tab.leave(table.id, forfeit=True)] * 2,
                    *[lambda tab: self.play_out(table)] * 2,
                    lambda tab: self.call_off(table),
                ]
            )
        if table and table.status is TableStatus.OPEN:
            return dice.choice(
                [*[lambda tab: tab.add_bot("beginner")] * 2, lambda tab: tab.leave(table.id)]
            )
        stake, seats = dice.choice([6_000, 6_000, 12_000, 30_000]), dice.choice([2, 4, 2, 6])
        options = TableOptions(seats, SHORT, turbo=dice.random() < 0.3, stake=stake)
        listed = me.lobby().listed
        return dice.choice(
            [
                *[lambda tab: tab.create(options)] * 3,
                *[lambda tab: tab.sit(listed[0].id)] * (8 if listed else 0),
                *[lambda tab: tab.rematch(table.id)] * bool(table),
                lambda tab: tab.play_now(SHORT),
                lambda tab: tab.challenge(other, SHORT),
                lambda tab: self.arrange([tab.id, other]),
            ]
        )

    def attempt(self, action, tab):
        try:
            action(tab)
        except RefusedError as error:
            self.seen |= {"short"} if "you have" in str(error) else set()

    def erase_one_in_play(self):
        for student in self.group.students:
            if student.id in self.tabs and self.tabs[student.id][0].whereabouts()[0].playing:
                erase_student(self.group.room, student)
                self.venue.online.remove(student.id)
                del self.tabs[student.id]
                self.seen.add("erased")
                return

    def check(self):
        with self.database.reading() as session:
            ledger = sorted(session.find_all(ChipRow), key=lambda row: row.id)
            found = read_tables(session, MatchRow.room_id == self.room)
        chips, experience, pots, fees = Counter(), Counter(), Counter(), Counter()
        for row in ledger:
            chips[row.player_id] += row.amount
            experience[row.player_id] += row.experience
            pots[row.match_id] -= row.amount
            fees[row.player_id, row.match_id] -= row.amount * row.reason.startswith("fee")
            assert row.player_id is None or chips[row.player_id] >= 0
        for table in found:
            in_play = table.status is TableStatus.PLAYING
            assert pots[table.id] == table.options.stake * table.options.seats * in_play
            self.seen.add((table.status, table.standing.leaver is not None))
            if table.standing.leaver is not None and table.options.seats > 2 and table.people[1:]:
                self.seen.add("let down")
        for player in self.tabs:
            paid = [(fees[player, table.id], table) for table in found if fees[player, table.id]]
            for fee, table in paid:
                assert fee == 500 and table.options.special
                assert table.status is not TableStatus.CALLED_OFF
            due = [owed(t, chair) for t in found if (chair := t.chair_of(player)) is not None]
            earned = 30_000 + 500 * (self.answers[player] - len(paid))
            assert chips[player] == earned + sum(amount for amount, _ in due)
            assert experience[player] == 20 * self.answers[player] + sum(gain for _, gain in due)


def test_chips_are_conserved_through_double_clicks_two_tabs_and_dying_transactions(school, clock):
    crowd = Crowd(school, seed=1)
    dice, steps, wanted = crowd.dice, 30, {*ENDS, "died", "erased"}
    if school.database.is_sqlite:  # which is quick enough to wait for the rarer cases
        steps, wanted = 70, {*wanted, "short", "let down"}
    for step in range(300):
        if step >= steps and crowd.seen >= wanted:
            break
        tabs = crowd.tabs[dice.choice(list(crowd.tabs))]
        action = crowd.choose(dice, tabs[0])
        if dice.random() < 0.25:
            with dying(school.database):
                try:
                    crowd.attempt(action, tabs[0])
                except StoreError:
                    crowd.seen.add("died")
            crowd.check()
        for _ in range(dice.choice([1, 1, 2])):
            crowd.attempt(action, dice.choice(tabs))
        if dice.random() < 0.1:
            crowd.study(dice.choice(tabs))
        if step > steps // 2 and "erased" not in crowd.seen:
            crowd.erase_one_in_play()
        crowd.check()
    assert crowd.seen >= wanted


def test_chips_are_conserved_when_every_tab_acts_at_once(school, clock):
    crowd = Crowd(school, seed=2)
    first = [tabs[0] for tabs in crowd.tabs.values()]
    for pair in (first[:2], first[2:4]):  # so that forfeits, moves and call-offs race at once
        crowd.venue.match(pair, stake=30_000)

    def work(numbered):
        dice, tab = Random(numbered[0] // 2), numbered[1]  # a person's two tabs want the same
        for _ in range(2):
            crowd.attempt(crowd.choose(dice, tab), tab)

    tabs = [tab for both in crowd.tabs.values() for tab in both]
    with ThreadPoolExecutor(len(tabs)) as pool:
        list(pool.map(work, enumerate(tabs)))
    crowd.check()
    assert crowd.seen & ENDS
