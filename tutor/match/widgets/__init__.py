"""What every screen of a match draws: its story, señas and hints."""
