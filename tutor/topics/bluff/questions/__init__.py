"""Questions on lying, hiding and reading a hand."""
