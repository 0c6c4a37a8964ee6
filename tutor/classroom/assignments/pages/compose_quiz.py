"""Composing a quiz, with the teacher's own questions. The draft lives in its form.

The form has three stages: the quiz, a question being written, and a deal being set up. Each
carries the others' fields out of sight, and quiz_draft.js keeps them all for the browser's tab.
"""

import secrets
from contextlib import suppress
from functools import partial

from tutor.classroom.assignments.model.assignment import QUIZ_TITLE
from tutor.classroom.assignments.model.content import MISFIT, AssignmentContent
from tutor.classroom.assignments.pages.past_attempt import solved, unanswered
from tutor.classroom.assignments.pages.position_picker import (
    PositionPicker,
    format_position,
    parse_position,
)
from tutor.classroom.assignments.pages.question_editor import QuestionEditor
from tutor.classroom.assignments.pages.written_draft import WrittenDraft, format_draft, parse_draft
from tutor.course.model.lessons import LESSONS, SKILLS, kinds_of
from tutor.course.model.teacher_questions import questions_about
from tutor.engine.errors import TrucoError
from tutor.engine.rules import Rules
from tutor.questions.model.question import DIFFICULTIES, Question, Situation
from tutor.questions.model.quiz import MAX_QUESTIONS, fill_slots, own_slot, slots_for
from tutor.text.messages import Message, RefusedError, joined, say, tr
from tutor.ui.assets import script
from tutor.ui.forms import Action, hidden, static_widget, submit, sure
from tutor.ui.html import Node, el
from tutor.ui.page import Upload
from tutor.ui.request import BadRequestError

MAX_OWN = 30
_QUIZ, _WRITING, _DEALING = "draft", "editor", "builder"  # the stages
_MOST_MB = 3  # more than 30 questions of the longest texts take, in any script
_NOT_CARRIED = ("_xsrf", "do", "student", "rival")
_COUNT = tr("Number of questions")
_LEVELS: dict[int | None, Message] = {
    None: tr("From easy to hard"),
    **dict(zip(DIFFICULTIES, (tr("Easy"), tr("Medium"), tr("Hard")), strict=True)),
}
_TOO_LONG = tr("A quiz holds at most {n} MB. Shorten its longest text.", n=_MOST_MB)


def _questions(position: Situation, rules: Rules) -> list[Question]:
    with suppress(TrucoError):
        return questions_about(position, rules)
    return []


def _as_written(entry: str) -> WrittenDraft | None:
    try:
        return parse_draft(entry) if entry.startswith("{") else None
    except (ValueError, RecursionError):
        raise BadRequestError from None


def _press(label: object, action: Action, style: str = "", /, **attrs: object) -> Node:
    """A button that works while the quiz's own fields are still unfinished."""
    return submit(label, action, style, formnovalidate=True, **attrs)


class ComposeQuizPage(QuestionEditor):
    """Each own question is kept in the form: as it was typed, or as "kind@position"."""

    UPLOAD = Upload(_MOST_MB * 2**20, _TOO_LONG)
    _preview: list[Question] | None = None
    _arrived: int | None = None  # the own question that the last press was about
    _removed = ""
    _restored = False

    @property
    def _own(self) -> list[str]:
        return list(self.request.form.get("own", ())[:MAX_OWN])

    def _entry(self, place: int) -> str:
        if place >= len(self._own):
            raise BadRequestError
        return self._own[place]

    def _own_question(self, entry: str) -> Question:
        if draft := _as_written(entry):
            return draft.question()
        kind, _, position = entry.partition("@")
        for question in _questions(parse_position(position), self.rules):
            if question.kind == kind:
                return question
        raise RefusedError(MISFIT)

    def _content(self) -> AssignmentContent:
        slots = []
        for number, entry in enumerate(self._own, 1):
            try:
                slots.append(own_slot(self._own_question(entry)))
            except RefusedError as refusal:
                which = tr("Your question {n}", n=number)
                raise RefusedError(joined(which, refusal.message, by=": ")) from None
        skills = [skill for skill in SKILLS if self.is_ticked(f"skill-{skill}")]
        if not skills and not slots:
            raise RefusedError(tr("Tick at least one skill, or add a question of your own."))
        if skills:
            count = self.whole("count", _COUNT, len(skills), MAX_QUESTIONS - len(slots))
            if count is None:
                raise RefusedError(tr("“{field}” cannot be left empty.", field=_COUNT))
            slots[:0] = slots_for(kinds_of(skills), count, self.chosen("level", _LEVELS, None))
        return AssignmentContent(self.rules, tuple(slots))

    # The whole quiz

    def do_assign(self) -> str:
        return self.assign(self._content())

    def do_preview(self) -> None:
        content = self._content()
        self._preview = fill_slots(content.slots, secrets.token_hex(8), content.rules)

    def do_show(self) -> None:
        """Drawing the form again is all that it takes."""

    def do_restore(self) -> None:
        self._restored = True

    def do_discard(self) -> str:
        return self.request.path

    # The list of own questions

    def _check_room(self) -> None:
        if len(self._own) == MAX_OWN:
            raise RefusedError(tr("A quiz takes {n} questions of your own at most.", n=MAX_OWN))

    def do_insert(self, place: int, entry: str) -> None:
        self._check_room()
        own = self._own
        self.put(own=[*own[:place], entry, *own[place:]], stage=_QUIZ)
        self._arrived = min(place, len(own))

    def do_keep(self, entry: str) -> None:
        self.do_insert(MAX_OWN, entry)

    def do_drop(self, place: int) -> None:
        self._removed, self._arrived = self._entry(place), place
        self.put(own=self._own[:place] + self._own[place + 1 :])

    def do_raise(self, place: int) -> None:
        entry = self._entry(place)
        self.put(own=self._own[:place] + self._own[place + 1 :])
        self.do_insert(max(0, place - 1), entry)

    # A written question

    def do_write(self, numeric: bool) -> None:
        self._check_room()
        self.fill_in(WrittenDraft(numeric))
        self.put(stage=_WRITING, editing="")

    def do_edit(self, place: int) -> None:
        if not (draft := _as_written(self._entry(place))):
            raise BadRequestError
        self.fill_in(draft)
        self.put(stage=_WRITING, editing=str(place))

    @property
    def _editing(self) -> int | None:
        return self.chosen("editing", range(len(self._own)), None)

    def _set_aside(self) -> None:
        own, place, entry = self._own, self._editing, format_draft(self.written)
        if place is None:
            self.do_keep(entry)
        else:
            self.put(own=[*own[:place], entry, *own[place + 1 :]])
            self._arrived = place
        self.do_cancel()

    def do_cancel(self) -> None:
        self.fill_in(WrittenDraft())
        self.put(stage=_QUIZ, editing="")

    def do_finish(self, another: bool) -> None:
        self.put(stage=_WRITING)
        draft = self.written
        draft.question()
        self._set_aside()
        if another:
            self.do_write(draft.numeric)

    def do_back(self) -> None:
        """What was being written joins the list as it is, to be finished later."""
        if self.typed("stage") == _WRITING and not self.written.blank:
            self._set_aside()
        self.do_cancel()

    # A question about a deal

    def do_place(self, position: str) -> None:
        self._check_room()
        self.put(stage=_DEALING, position=format_position(parse_position(position)))

    def do_score(self, position: str) -> None:
        self.do_place(position)
        placed, most = parse_position(position), self.rules.target - 1
        score = [self.whole(name, tr("Score"), 0, most) or 0 for name in ("student", "rival")]
        scored = placed._replace(score=(score[placed.seat], score[1 - placed.seat]))
        self.do_place(format_position(scored))

    # Drawing

    def _skills(self) -> list[Node]:
        groups, seen = [], set[str]()
        for chapter in LESSONS.values():
            skills = [s for s in dict.fromkeys(k.skill for k in chapter.all_kinds) if s not in seen]
            seen.update(skills)
            ticks = [self.tick(SKILLS[skill].title, f"skill-{skill}") for skill in skills]
            groups.append(el("fieldset.ticks", el("legend.label", chapter.title), ticks))
        return groups

    def _kept(self, place: int, entry: str) -> Node:
        draft, title = _as_written(entry), tr("Your question {n}", n=place + 1)
        try:
            body = solved(self._own_question(entry))
        except RefusedError as refusal:
            body = [unanswered(draft.sketch()) if draft else None, el("p.notice", refusal.message)]
        actions = [(tr("Edit"), self.do_edit)] if draft else []
        actions += [(tr("Move up"), self.do_raise)] if place else []
        buttons = [
            _press(label, partial(do, place), aria_label=joined(label, title, by=": "))
            for label, do in (*actions, (tr("Remove"), self.do_drop))
        ]
        arrive = place == self._arrived and not self._removed
        heading = el("p.heading", el("b", title), tabindex=-1, data_arrive=arrive)
        return static_widget(el(".box.stack", heading, body, el(".row", buttons)))

    def _own_questions(self) -> list[Node | None]:
        kept = [self._kept(place, entry) for place, entry in enumerate(self._own)]
        if self._removed and self._arrived is not None:
            undo = _press(tr("Put it back"), partial(self.do_insert, self._arrived, self._removed))
            gone = el(".box.stack", el("p", tr("Removed.")), undo, tabindex=-1, data_arrive=True)
            kept.insert(self._arrived, gone)
        place = partial(self.do_place, format_position(Situation(((), ()))))
        adders = [
            _press(tr("Write a multiple-choice question"), partial(self.do_write, False)),
            _press(tr("Write a question with a numeric answer"), partial(self.do_write, True)),
            _press(tr("Ask about a deal"), place),
        ]
        note = tr("They come after the others, and are the same for everyone.")
        return [
            el("h2", tr("Your own questions")),
            el("p.quiet", note) if kept else None,
            el(".sheets", kept) if kept else None,
            el(".row.apart", adders),
        ]

    def _quiz(self) -> list[Node | None]:
        count = self.number_field(_COUNT, "count", 10, 1, MAX_QUESTIONS)
        about = tr("The tutor deals these questions. Tick none for a quiz of only your own.")
        skills = el(
            ".box.stack",
            el("h2", tr("Skills")),
            el("p.fine", about),
            self._skills(),
            el(".pair", count, self.select(tr("Difficulty"), "level", _LEVELS, None)),
        )
        discard = sure(tr("Discard this draft"), tr("Its questions go too."), self.do_discard)
        settings = self.new_settings(self.do_assign, quiz=True)
        preview = _press(tr("Preview"), self.do_preview)
        parts = [
            _press("", self.do_preview, hidden=True),  # Enter presses a form's first button
            el(".box.slim", self.title_field(say(QUIZ_TITLE, self.lang))),
            *self._own_questions(),
            el(".columns.apart", skills, el(".aside", settings, preview, discard)),
        ]
        if self._preview is not None:
            sheets = [static_widget(el(".box.stack", solved(one))) for one in self._preview]
            parts += [
                el("h2", tr("Preview"), tabindex=-1, data_arrive=True),
                el("p.quiet", tr("Each student gets other cards, but for your own questions.")),
                el(".sheets", sheets),
                el(".row.apart", submit(tr("Assign it"), self.do_assign, "primary")),
            ]
        return parts

    def _editor(self) -> list[Node | None]:
        finish, back = partial(self.do_finish, False), tr("Back to the quiz")
        if self._editing is None:
            buttons = [
                submit(tr("Add this question"), finish, "primary"),
                submit(tr("Add it and write another"), partial(self.do_finish, True)),
                submit(back, self.do_back, "quiet", data_back=True),
            ]
        else:
            buttons = [
                submit(tr("Save"), finish, "primary"),
                submit(tr("Undo the changes"), self.do_cancel, "quiet"),
                submit(back, self.do_back, hidden=True, data_back=True),
            ]
        added = tr("Added. The quiz has {n} of your own.", n=len(self._own))
        seen = el("h2", tr("As a student will see it")), self.editor_preview()
        return [
            submit("", self.do_show, hidden=True),
            None if self._arrived is None else el("p.done", "✓ ", added, role="status"),
            el(".columns", self.editor_fields(), el(".aside.beside", *seen, el(".row", buttons))),
        ]

    def _builder(self, position: Situation) -> list[Node | None]:
        rules, text, seat = self.rules, format_position(position), position.seat
        set_score, most = partial(self.do_score, text), rules.target - 1
        student = self.number_field(tr("Student"), "student", position.score[seat], 0, most)
        rival = self.number_field(tr("Rival"), "rival", position.score[1 - seat], 0, most)
        score = el(
            "details",
            el("summary", tr("Score")),
            el(".pair", student, rival),
            el("p.fine", tr("Only a question on the falta shows the score, or depends on it.")),
            submit(tr("Set the score"), set_score, "apart"),
            open=any(position.score),
        )
        offers = []
        for question in _questions(position, rules):
            keep = partial(self.do_keep, f"{question.kind}@{text}")
            add = submit(tr("Add this question"), keep, "primary")
            offers.append(static_widget(el(".box.stack", solved(question), add)))
        waiting = tr("The questions that fit will appear here, each with the engine's answer.")
        picker = PositionPicker(position, rules, self.do_place)
        if picker.hand and picker.hand.table.setup.flors:
            flor = tr(
                "There is a flor in this deal, so nothing can be asked about its calls or tricks."
            )
            offers.insert(0, el("p.coach", flor))
        box = static_widget(el(".box.stack", picker.draw(), score))
        left = el(".aside", box, _press(tr("Back to the quiz"), self.do_back, data_back=True))
        right = el(".aside", offers or el("p.coach", waiting))
        return [submit("", set_score, hidden=True), el(".columns", left, right)]

    def _carried(self, body: Node) -> list[Node]:
        """What was sent and is not drawn at this stage, which must come back as it was."""
        drawn = {*_NOT_CARRIED, *(node.attrs.get("name") for node in body.walk())} - {"shown"}
        return [
            hidden(name, value)
            for name, values in self.request.form.items()
            for value in values
            if (value if name == "shown" else name) not in drawn
        ]

    def notice(self) -> Node | None:
        kept = el("p.done", tr("This is your draft, as you left it."), role="status")
        return kept if self._restored else super().notice()

    def draw(self) -> Node:
        stage, title = self.typed("stage"), tr("A question of your own")
        if stage == _WRITING:
            parts = self._editor()
        elif stage == _DEALING:
            parts = self._builder(parse_position(self.typed("position")))
        else:
            stage, title, parts = _QUIZ, tr("Compose a quiz"), self._quiz()
        body = el("", parts, self.kept_request(), data_key=stage)
        limit = {"data_most_bytes": self.UPLOAD.most_bytes, "data_too_long": _TOO_LONG}
        form = self.form("draft", body, self._carried(body), data_swap=stage, **limit)
        return self.under_tab("", title, form, script("quiz_draft.js"))
