"""Importing class lists, as schools' tools and teachers save them."""
