"""The hand that a learner is setting up. Every tap is stored, and each hand is one round."""

from tutor.engine.rules import Rules
from tutor.learners.event_log import Entry
from tutor.learners.journal import Journal
from tutor.review.model.entered_hand import Story, format_story, parse_story

STORIES, TELL = "stories", "tell"


class SavedStory:
    story: Story

    def __init__(self, journal: Journal) -> None:
        self.journal = journal

    def load(self, rules: Rules) -> None:
        self.journal.read()
        if not self.journal.entries:
            self.journal.propose(format_story(Story(rules)))
        self.story = parse_story(self.journal.entries[-1].data)

    def tell(self, story: Story) -> None:
        self.journal.add(Entry(TELL, format_story(story)))
        self.story = story

    def restart(self) -> None:
        """The next hand is likely from the same table, so the house rules stay."""
        story = Story(self.story.rules)
        self.journal.start(format_story(story))
        self.story = story
