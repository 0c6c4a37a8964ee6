"""A kernel for each page: starting it, owning it, and giving it back."""
