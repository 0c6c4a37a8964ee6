"""Questions on lying and on reading a hand."""
