"""A teacher's Markdown and HTML on her page: its formulas, its files and its links."""

import unicodedata

import pytest
from bs4 import BeautifulSoup

from tests.support.custom_notebooks import save
from tutor.course.pages.prose import Prose, html_output, markdown_output
from tutor.course.service.custom_lessons import read_folder
from tutor.course.service.links import file_digest
from tutor.course.service.notebooks import copy_lessons


@pytest.fixture
def root(tmp_path):
    save(tmp_path / "mine" / "Unidad 1" / "a.ipynb", intro=r"$\newcommand{\half}{\frac12}$")
    return (tmp_path / "mine").resolve()


def notebook_in(root):
    return read_folder(root, "es").lessons["own-unidad-1--a"].notebook


def page(root, *sources, **cell):
    prose = Prose(notebook_in(root))
    html = "".join(prose.html({"source": source, **cell}) for source in sources)
    return BeautifulSoup(html, "html.parser")


def values(html, attribute):
    return [tag[attribute] for tag in html.select(f"[{attribute}]:not(.tt-term)")]


def test_markdown_and_the_glossary_keep_out_of_formulas(root):
    table = "| a | b |\n|---|---|\n| $P(A|B)$ | $500 |"
    quoted, code = "> $$a\n> = b$$", "    $c$\n\n`$d$` ![$e$](data:image/png;base64,QQ==)"
    html = page(root, r"$a_1*b_1*c \text{ flor}$ y la flor", "- $x$", table, quoted, code)
    assert [" ".join(m.text.split()) for m in html.select("math")] == [
        "a1\N{ASTERISK OPERATOR}b1\N{ASTERISK OPERATOR}c flor",
        "x",
        "P(A|B)",
        "a=b",
    ]
    assert [term.text for term in html.select(".tt-term")] == ["flor"]
    assert html.select("math a, em") == [] and html.select("td")[1].text == "$500"
    assert [c.text.strip() for c in html.select("code")] == ["$c$", "$d$"]
    assert html.img["alt"] == "$e$"


def test_macros_reach_later_cells_and_outputs_but_no_other_notebook(root):
    assert page(root, r"$\def\x{7}$", r"$\x$").math.text == "7"
    assert page(root, r"$\x$").math is None
    assert "<mfrac>" in markdown_output(r"**$\half$**", notebook_in(root))
    kept = "<style>a > b {}</style><script>$(a) < $(b)</script><pre>$x$ &lt;</pre><BR/>"
    html = html_output(kept + r"<td>\(\half\)</td>", notebook_in(root))
    assert html.startswith(kept) and "<mfrac>" in html


def test_headings_have_jupyterlab_s_anchors(root):
    html = page(root, "## ¿Qué *es* $n$?", '<h3>Una más</h3><h3 id="x">Otra</h3>')
    assert values(html, "id") == ["¿Qué-es-$n$?", "Una-más", "x"]


def test_raw_html_cannot_reach_past_its_cell(root):
    source = '</div></main><style>*{}</style><p onclick="x()"><a href="javascript:x()">a<div><!--'
    html = Prose(notebook_in(root)).html({"source": source})
    assert [bad for bad in ("main", "style", "onclick", "javascript", "<!--") if bad in html] == []
    assert html.count("<div") == html.count("</div>") == 1


def test_task_lists_bare_addresses_and_fenced_code(root):
    html = page(root, "- [x] https://example.org/a_b_c", "```python\nif a < 1: '$x$'\n```")
    assert html.input.has_attr("checked") and html.a["href"] == "https://example.org/a_b_c"
    assert html.pre.text == "if a < 1: '$x$'\n" and html.pre.select(".k")[0].text == "if"


@pytest.mark.parametrize(
    "source",
    [
        "| a | b |\n|---|--:|\n| 1 | 2 |\n| 3 |",
        "| a | b |\n|---|--:|\n| 1 | 2 | de más |\n| 3 | |",
        "| a | b\n|---|--:\n1 | 2 |\n| 3",
        "Completá:\na | b\n-|-:\n1 | 2\n3 |\n## Otra | cosa",
        "1. Completá:\n\n   | a | b |\n   |---|--:|\n   | 1 | 2 |\n   | 3 | |\n2. Sumá.",
        "> | a | b |\n> |---|--:|\n> | 1 | 2 |\n> | 3 | |",
    ],
)
def test_a_table_may_be_typed_loosely_and_be_in_a_list_or_a_quotation(root, source):
    rows = [row.select("th, td") for row in page(root, source).select("tr")]
    assert [[cell.text for cell in row] for row in rows] == [["a", "b"], ["1", "2"], ["3", ""]]
    assert "right" in rows[1][1]["style"]


def test_a_bar_may_be_text(root):
    assert page(root, "| a |\n|-|\n| `x\\|y` |").td.text == "x|y"
    assert page(root, "a | b\n---", "a | b\n-|-|-").table is None


def test_a_quotation_stays_before_the_list_that_touches_it(root):
    html = page(root, "> uno\n- dos\n\n> tres\n1. cuatro\n\n## cinco")
    assert html.text.split() == ["uno", "dos", "tres", "cuatro", "cinco"]


def test_a_site_is_a_link_without_its_scheme(root):
    html = page(
        root, "Mirá www.example.org/a_b. O [www.example.org](/crib), **https://www.a.test**"
    )
    assert values(html, "href") == ["http://www.example.org/a_b", "/crib", "https://www.a.test"]


def test_pasted_pictures_are_found_however_their_names_are_spelled(root):
    names = ("Mi carta.png", "otra%20carta.png", unicodedata.normalize("NFD", "año.png"))
    source = "![](attachment:Mi%20carta.png) ![](attachment:otra%20carta.png)"
    pasted = {name: {"image/png": ["QQ", "==\n"]} for name in names}
    html = page(root, source + ' <img src="attachment:año.png">', attachments=pasted)
    assert values(html, "src") == ["data:image/png;base64,QQ=="] * 3


def test_only_media_under_the_folder_get_an_address(root):
    names = [unicodedata.normalize("NFD", "mi año.png"), "Unidad 1/a.mp3", "guía.pdf"]
    for name in (*names, "../out.png", "notas.csv", "util.py"):
        (root / name).write_text(name, "utf-8")
    served = '![](<../mi año.png>) <audio src="./a.mp3?x"></audio> [g](../gu%C3%ADa.pdf#page=2)'
    html = page(root, served)
    addresses = [*values(html, "src"), *values(html, "href")]
    assert [address.split("/")[2] for address in addresses] == [file_digest(root, n) for n in names]
    assert addresses[2].endswith("/gu%C3%ADa.pdf#page=2")
    html = page(root, "![](../../out.png) ![](no.png) [n](../notas.csv) [u](../util.py) [x](%00)")
    assert values(html, "src") == values(html, "href") == []
    assert len(html.select(".tt-unserved")) == 5


def test_what_is_on_another_host_becomes_a_link(root):
    html = page(root, "![mapa](https://example.org/a.png) [![Colab](//example.org/b.svg)](/crib)")
    assert values(html, "src") == []
    assert [(a.text, a["href"]) for a in html.select("a")] == [
        ("mapa", "https://example.org/a.png"),
        ("Colab", "/crib"),
    ]


def test_links_lead_to_her_notebooks_and_to_ours(root):
    copy_lessons(root)
    for name in ("2 Lección.ipynb", "3 leccion.ipynb", "Unidad 1/en/b.ipynb", "../out.ipynb"):
        save(root / name)
    edited = root / "es" / "02-parda.ipynb"
    edited.write_text(edited.read_text("utf-8").replace('"# ', '"# Mi ', 1), "utf-8")
    links = {
        "../2%20Lecci%C3%B3n.ipynb#Una-m%C3%A1s": "/lessons/own-leccion#Una-m%C3%A1s",
        "../1 lección.ipynb": "/lessons/own-leccion",
        "en/b.ipynb": "/lessons/own-unidad-1--b?lang=en",
        "../es/02-parda.ipynb": "/lessons/own-parda",
        "../pt/02-parda.ipynb": "/lessons/parda?lang=pt",
        "../es/03-envido.ipynb": "/lessons/envido",
        "../es/workshops/counting.ipynb": "/workshops/counting",
        "../es/start.ipynb": "/",
        "#arriba": "#arriba",
        "../3 leccion.ipynb": None,  # left out, for its name
        "../../out.ipynb": None,
        "gone.ipynb": None,
    }
    for form in ("[x]({})", '<a href="{}">x</a>'):
        html = page(root, *map(form.format, links))
        assert [a.get("href") for a in html.select("a")] == list(links.values())
