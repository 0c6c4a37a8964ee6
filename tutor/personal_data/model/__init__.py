"""Personal data: what a progress file is, with no I/O."""
