"""Why each move is good or poor. `choosing` finds a reason as data, and `wording` says it."""
