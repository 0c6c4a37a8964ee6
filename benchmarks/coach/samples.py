"""Seeded results of everything that a seed or the coach decides, to compare between Pythons.

It runs in the browser too, so it imports only what the site ships.
"""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, timedelta
from random import Random
from time import perf_counter

from benchmarks.coach.positions import any_rules, decisions
from tutor.coach.adviser import SolvedCoach
from tutor.coach.bots import OPPONENTS
from tutor.coach.hints import exact_odds, move_hint, what_to_think
from tutor.coach.verdicts import judge, verdict_of
from tutor.course.model.final_exam import exam_round
from tutor.course.model.lessons import kinds_asked, lessons_asked
from tutor.engine import Match
from tutor.engine.calls import Call
from tutor.puzzles.model.hand_of_the_day import decisions_of
from tutor.puzzles.model.rating import PuzzleRating, pick_puzzle
from tutor.questions.model.bank import listings
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import DIFFICULTIES
from tutor.questions.model.quiz import draw_questions, guess_chance
from tutor.study.model.placement import Probe, next_probe
from tutor.study.model.rush import rush_question
from tutor.study.model.targeted_questions import possible_answers
from tutor.text.messages import LANGUAGES, Message, say

MODULES = "benchmarks.coach.positions", __name__  # which the browser must be given
_REVIEWED = 0.25  # of decisions, as a mistake takes a deep solve


def plain(value):
    """As JSON would hold it, with every message put into words."""
    if isinstance(value, Message):
        return " | ".join(say(value, lang) for lang in LANGUAGES)
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    if isinstance(value, tuple | list):
        return [*map(plain, value)]
    return value if value is None or isinstance(value, int | float) else str(value)


def questions(rng):
    """Every kind at every difficulty, as it is put, and as some answer to it is marked."""
    rules = any_rules(rng)
    for kind in KINDS.values():
        for difficulty in DIFFICULTIES:
            question = kind.generate(rng, rules, difficulty)
            answer = rng.choice(possible_answers(question))
            yield {
                "question": question,
                "prompt": kind.prompt(question),
                "answers": kind.solve(question),
                "reason": kind.explain(question),
                "mistake": answer in kind.solve(question) or kind.diagnose(question, answer),
            }


def rounds(rng):
    """Each lesson's quiz, an exam, a rush and a placement."""
    rules, seed, lessons = any_rules(rng), str(rng.random()), lessons_asked(with_flor=True)
    for chapter in lessons:
        yield {"quiz": draw_questions([kind.id for kind in kinds_asked(chapter)], seed, rules, 10)}
    yield {"exam": exam_round(seed, rules, rules.flor)}
    yield {"rush": [rush_question(seed, index, rules) for index in range(30)]}
    probes = []
    while drawn := next_probe([chapter.slug for chapter in lessons], probes, rng, rules):
        question = drawn.question
        probes.append(Probe(drawn.lesson, question, rng.random() < 0.9, guess_chance(question)))
    yield {"placement": probes}


def puzzles(rng):
    """The hand of some day, and a run of rated puzzles."""
    yield {"day": decisions_of(date(2027, 1, 1) + timedelta(rng.randrange(3650)))}
    rating, met = PuzzleRating(), {}
    for _ in range(20):
        puzzle = pick_puzzle(listings(), rating, met, rng)
        rating, met[puzzle.source] = rating.after(puzzle.rating, 0.5, rng.random() < 0.7), 1
        yield {"puzzle": puzzle.source, "rating": rating.shown}


def match(rng, seats=2):
    """The deals and moves of a match among bots of every kind."""
    played, bots = Match.start(rng, any_rules(rng), seats), [*OPPONENTS.values()]
    while played.winner is None:
        if played.to_act is None:
            played = played.deal(rng)
        else:
            view = played.view(played.to_act)
            moves = [bot.move(view, rng) for bot in bots]
            yield {"dealt": view.dealt, "moves": moves}
            played = played.play(rng.choice(moves))


def hints(rng, seats=2):
    """At each decision of one hand: the advice, the hint, and the verdict on some move."""
    coach = SolvedCoach()
    for _, view in decisions(rng, seats):
        advice, legal = coach.advise(view), view.legal()
        options, move = advice.options, rng.choice([a for a in legal if a is not Call.MAZO])
        yield {
            "star": options[0].action,
            "order": [option.action for option in options],
            "values": {action: advice.best([action]).value for action in legal},
            "frequencies": {action: advice.best([action]).frequency for action in legal},
            "reasons": {action: advice.best([action]).why for action in legal},
            "hint": [what_to_think(view, legal), move_hint(view, advice, options[0].action)],
            "odds": exact_odds(view, legal),
            "verdicts": [verdict_of(advice, action) for action in legal],
            "review": judge(coach, view, move).verdict if rng.random() < _REVIEWED else None,
        }


SAMPLES = {"questions": questions, "rounds": rounds, "puzzles": puzzles}
for _seats in (2, 4, 6):
    SAMPLES[f"match of {_seats}"] = lambda rng, seats=_seats: match(rng, seats)
    SAMPLES[f"hints for {_seats}"] = lambda rng, seats=_seats: hints(rng, seats)


def sample(name: str, seed: int) -> list[dict]:
    return [*map(plain, SAMPLES[name](Random(f"{name}/{seed}")))]


def differences(one, other, path=()) -> Iterator[tuple[tuple, object, object]]:
    """Where two results are not exactly alike, and what each has there."""
    if isinstance(one, dict) and isinstance(other, dict) and [*one] == [*other]:
        for key in one:
            yield from differences(one[key], other[key], (*path, key))
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for place, pair in enumerate(zip(one, other, strict=True)):
            yield from differences(*pair, (*path, place))
    elif one != other or isinstance(one, dict):
        yield path, one, other


def hint_seconds(seats: int, seed: int) -> list[float]:
    """How long the hint takes at each decision of one hand, in the order of play."""
    seconds = []
    for _, view in decisions(Random(f"timed/{seats}/{seed}"), seats):
        start = perf_counter()
        advice = SolvedCoach().advise(view)
        plain(move_hint(view, advice, advice.options[0].action))
        seconds.append(perf_counter() - start)
    return seconds
