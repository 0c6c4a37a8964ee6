"""Truco Tutor: learn Truco Argentino."""
