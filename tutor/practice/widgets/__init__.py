"""The screens of practice and of guided hands."""
