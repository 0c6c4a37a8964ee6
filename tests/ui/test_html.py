import pytest

from tutor.text.messages import tr
from tutor.ui.html import el, to_html


@pytest.mark.parametrize("child", [(el("b"), el("i")), [[el("b")]], tr("{n} h ago", n=el("b"))])
def test_a_tree_is_never_shown_as_text(child):
    with pytest.raises(TypeError, match="taken for words"):
        to_html(el("p", child), "en")
