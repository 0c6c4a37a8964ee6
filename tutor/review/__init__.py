"""Looking back over hands: verdicts, accuracy, and mistakes to try again."""
