"""The Tables tab of a class, and its projected pages."""
