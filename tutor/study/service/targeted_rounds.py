"""Rounds that depend on the learner's past, and so are stored question by question."""

from collections.abc import Sequence
from dataclasses import asdict
from random import Random
from typing import Any

from tutor.engine.rules import Rules, format_rules, parse_rules
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import Question, parse_question
from tutor.questions.model.quiz import Drawn, draw_questions
from tutor.questions.service import Round, SavedQuiz
from tutor.study.model.targeted_questions import WINS_TO_BEAT, aim_round
from tutor.study.service.answer_history import read_state


def format_drawn(drawn: Drawn, rules: Rules) -> dict[str, Any]:
    """A drawn question as JSON, with the learner's house rules, which may not be its own."""
    return {**drawn._asdict(), "question": asdict(drawn.question), "under": format_rules(rules)}


def _restore(data: dict[str, Any], rules: Rules, seed: str) -> Drawn:
    """After a change of house rules it is dealt again, or it would teach the old ones."""
    question = parse_question(data["question"])
    if parse_rules(data["under"]) == rules:
        return Drawn(question, data["aim"], data["lesson"])
    again = KINDS[question.kind].generate(Random(seed), rules, question.difficulty)
    return Drawn(again, lesson=data["lesson"])


class AimedRound(Round):
    """A round whose questions are stored with the mistake that each is aimed at."""

    drawn: Sequence[Drawn] = ()

    @property
    def aimed(self) -> bool:
        return self.index < len(self.drawn) and self.drawn[self.index].aim is not None

    def _restore(self, stored: Sequence[dict[str, Any]], rules: Rules) -> None:
        seed = self.journal.entries[0].data.get("seed")
        self.drawn = [_restore(data, rules, f"{seed}/{n}") for n, data in enumerate(stored)]
        self._rebuild([one.question for one in self.drawn])

    def _aiming(self, question: Question, correct: bool) -> dict[str, Any]:
        if not self.aimed:
            return {}
        aim = self.drawn[self.index].aim
        mistakes = read_state(self.journal.learner, question.rules).mistakes if correct else ()
        wins = (m.wins for m in mistakes if (m.kind, m.name) == (question.kind, aim))
        return {"aim": aim, "beaten": correct and next(wins, WINS_TO_BEAT) + 1 >= WINS_TO_BEAT}


class LessonQuiz(AimedRound, SavedQuiz):
    """A lesson's quiz, aimed from its second round on at the mistakes open in its kinds."""

    def restart(self, rules: Rules) -> None:
        setup = self._setup()
        state = read_state(self.journal.learner, rules)
        if mistakes := [mistake for mistake in state.mistakes if mistake.kind in setup["kinds"]]:
            plain = draw_questions(setup["kinds"], setup["seed"], rules, setup["length"])
            drawn = aim_round(plain, mistakes, Random(f"{setup['seed']}/aim"), rules)
            setup["drawn"] = [format_drawn(one, rules) for one in drawn]
        self.journal.start(setup)
        self._draw(rules)

    def _draw(self, rules: Rules) -> None:
        if stored := self.journal.entries[0].data.get("drawn"):
            self._restore(stored, rules)
        else:
            self.drawn = ()
            super()._draw(rules)
