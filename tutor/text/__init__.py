"""The catalogues, and the engine's reasons put into words."""
