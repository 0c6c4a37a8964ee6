"""The Voilà app: its routes, its plain pages and its kernels."""
