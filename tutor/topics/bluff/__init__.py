"""The lesson on hiding, lying and reading a hand."""
