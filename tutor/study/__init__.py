"""What adapts to the learner: mastery, the daily review, placement and the exam."""
