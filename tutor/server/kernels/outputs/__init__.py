"""What a served notebook shows. This runs in its kernel, which holds the outputs and draws them.

So no traceback leaves the kernel for a browser, and a page that reconnects has missed nothing.
"""

COMM = "outputs"  # the id of the comm that carries them, which the page's script knows too
