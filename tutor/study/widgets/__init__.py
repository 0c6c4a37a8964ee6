"""The pages that adapt to the learner. See docs/study.md."""
