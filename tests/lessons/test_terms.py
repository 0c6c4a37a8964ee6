"""The course as a newcomer reads it: no term before its explanation, and no wall of text."""

import re

import mistune
import pytest
from bs4 import BeautifulSoup

from tests.support.course.lessons import prose, term_of
from tutor.course.model.lessons import LESSONS, TERMS
from tutor.course.pages.prose import markdown_html
from tutor.text.messages import LANGUAGES

MOST_WORDS = 110


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_term_is_first_used_in_the_paragraph_that_sets_it_in_bold(lang):
    first, bold = {}, {}
    for slug in LESSONS:
        for cell, html in prose(slug, lang):
            for link in html.select(".tt-term"):
                first.setdefault(term_of(link), (slug, cell))
                if link.find_parent(("strong", "em")):
                    bold.setdefault(term_of(link), (slug, cell))
    assert {**first, "truco": None} == {**bold, "truco": None}  # the game's name comes sooner
    order = list(LESSONS)
    late = [t.id for t in TERMS if order.index(first.get(t.id, order)[0]) > order.index(t.lesson)]
    assert late == [] and len(first) > 0.9 * len(TERMS)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_cell_is_a_wall_of_text(lang):
    words = {(s, c): len(html.text.split()) for s in LESSONS for c, html in prose(s, lang)}
    assert {cell: count for cell, count in words.items() if count > MOST_WORDS} == {}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_form_leads_to_one_term(lang):
    forms = [form.removeprefix("*") for term in TERMS for form in term.forms(lang)]
    assert all(forms) and len(forms) == len(set(forms))


def test_only_whole_words_of_the_prose_are_linked_and_only_once():
    source = (
        '## Parda\n\n<span title="parda">A</span> leopardas `flor` [mazo](/) <a href="/">mazo</a> '
        "hand. Real envido, real envido and envido: a **hand**, a parda."
    )
    linked, html = markdown_html(source, "en"), mistune.html(source)
    found = [(term_of(a), a.text) for a in BeautifulSoup(linked, "html.parser").select(".tt-term")]
    assert found == [
        ("real-envido", "Real envido"),
        ("envido", "envido"),
        ("hand", "hand"),
        ("parda", "parda"),
    ]
    unlinked = re.sub(r'<a class="tt-term"[^>]*><span>(.*?)</span></a>', r"\1", linked)
    assert unlinked == html.replace("<h2>", '<h2 id="Parda">')
