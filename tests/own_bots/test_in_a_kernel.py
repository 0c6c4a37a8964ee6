"""What a front end is sent while a series runs in a real kernel."""

import pytest
from jupyter_client.manager import start_new_kernel

pytestmark = pytest.mark.slow


@pytest.fixture
def kernel(own_data):
    manager, client = start_new_kernel()
    client.execute_interactive("from tutor.widgets import Tutor; tutor = Tutor('en', seed=1)")
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_the_bar_moves_until_an_interruption_and_then_gives_way_to_the_result(kernel):
    (manager, client), heard, steps = kernel, [], []

    def hear(message):
        heard.append((message["msg_type"], message["content"]))
        value = message["content"].get("data", {}).get("state", {}).get("value")
        if message["msg_type"] == "comm_msg" and isinstance(value, int):
            steps.append(value)
            if len(steps) == 2:
                manager.interrupt_kernel()

    cell = "tutor.series('club', pairs=100_000)"
    reply = client.execute_interactive(cell, output_hook=hear, timeout=120)
    assert reply["content"]["status"] == "ok" and 0 < steps[0] < steps[1]
    last = dict(heard)
    assert last["update_display_data"]["data"] == {}
    assert "Interrupted after" in last["execute_result"]["data"]["text/html"]
    kinds = [kind for kind, _ in heard]
    assert kinds.count("comm_open") == kinds.count("comm_close") > 0


def test_a_failure_is_drawn_with_the_cells_own_line_above_a_one_line_error(kernel):
    heard = {}
    cell = "def mine(view):\n    return view.held[3]\n\ntutor.series(mine)"
    kernel[1].execute_interactive(
        cell, output_hook=lambda message: heard.update({message["msg_type"]: message["content"]})
    )
    drawn = heard["display_data"]["data"]["text/html"]
    assert "In mine, line 2" in drawn and "return view.held[3]" in drawn and "<img" in drawn
    assert heard["error"]["traceback"] == ["BotError: mine stopped with an error."]
