"""What a teacher takes away: marks and quizzes, as files and on paper."""
