"""The teacher's control of a class's tables: switches, pairing off and the projector."""
