"""A plain page's rows have no keys, and yet what the reader was doing stays with its row."""

REDRAW = """async (html) => {
    const { redraw } = await import(document.querySelector("[src$='/live.js']").src);
    const make = () => Object.assign(document.createElement("section"), { innerHTML: html });
    if (window.region) redraw(region, make());
    else window.region = document.body.appendChild(make());
}"""


def rows(*names):
    return "".join(
        f'<div><input type="checkbox" name="who" value="{name}"><a href="#{name}">{name}</a>'
        f"<details><summary>About {name}</summary></details></div>"
        for name in names
    )


def test_a_new_row_takes_nobody_s_tick_focus_or_open_fold(server, visit):
    page = visit(f"{server.url}/glossary")
    page.evaluate(REDRAW, rows("beto"))
    page.check("[value=beto]")
    page.click("text=About beto")
    page.focus("[href='#beto']")

    page.evaluate(REDRAW, rows("beto", "cora"))
    assert page.is_checked("[value=beto]")
    page.evaluate(REDRAW, rows("ana", "beto", "cora"))
    assert not page.is_checked("[value=ana]")
    assert page.evaluate("document.activeElement.textContent") == "beto"
    assert page.locator("details[open]").all_inner_texts() == ["About beto"]
