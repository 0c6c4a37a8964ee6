"""One folder for each lesson: its chapter, kinds of question, explorers and styles."""
