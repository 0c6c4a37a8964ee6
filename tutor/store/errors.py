"""What the store raises. The messages are for whoever runs the server."""


class StoreError(Exception):
    """The database cannot be opened, read or written."""


class ConflictError(StoreError):
    """Someone else wrote the same row first. Nothing of this write was kept."""
