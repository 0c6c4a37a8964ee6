"""The store's errors, for the packages above."""

from tutor.store.errors import ConflictError, StoreError

__all__ = ["ConflictError", "StoreError"]
