"""The language of a notebook's pictures and advice, which are made without a `Tutor` at hand."""

from dataclasses import dataclass

from tutor.text.messages import SOURCE_LANGUAGE


@dataclass
class NotebookLanguage:
    lang: str = SOURCE_LANGUAGE  # that of the latest `Tutor`


NOTEBOOK = NotebookLanguage()
