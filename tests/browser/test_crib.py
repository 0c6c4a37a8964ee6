import re

from tests.support.app.browsing import check_page
from tests.support.app.clients import Visitor
from tutor.engine import Rules
from tutor.text.messages import LANGUAGES

LONGEST = Rules(40, True, "match", True)


def test_the_crib_fits_a_phone_and_prints_on_one_page(server, visit):
    page = visit(f"{server.url}/crib?lang=en", color_scheme="dark")
    visitor = Visitor(server.url)
    visitor.cookies = {
        cookie["name"]: cookie["value"].strip('"') for cookie in page.context.cookies()
    }
    school = server.school()
    school.learner(visitor.learner_id).set_house_rules(LONGEST)
    school.database.close()
    for lang in LANGUAGES:
        page.goto(f"{server.url}/crib?lang={lang}")
        assert page.locator("#flor").is_visible()
        for paper in ("Letter", "A4") if lang == "es" else ("Letter",):  # Letter is the shorter
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, (lang, paper)
    check_page(page)
    page.evaluate("window.print = () => document.body.dataset.printed = 'yes'; 0")
    page.locator("[data-print]").click()
    assert page.locator("body").get_attribute("data-printed") == "yes"
