"""Modules that the site ships under the names of libraries, which would bring IPython with them."""
