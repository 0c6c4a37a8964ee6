"""The lesson on counting and calling envido."""
