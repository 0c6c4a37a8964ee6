"""What a notebook shows of a bot: the progress and result of a series, and a failure."""
