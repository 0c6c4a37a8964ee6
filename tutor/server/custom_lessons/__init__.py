"""A teacher's own notebooks, from the folder given to `serve`."""
