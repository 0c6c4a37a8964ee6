"""How good and how quick the coach is. The results are in docs/measurements.md."""
