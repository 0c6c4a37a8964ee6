"""The lesson on truco, its raises and mazo."""
