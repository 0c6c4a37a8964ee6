"""Things to look at and try, between the paragraphs of a lesson."""
