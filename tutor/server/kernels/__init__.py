"""Pages' kernels: starting them, who holds each, running notebooks in them, and their limits."""
