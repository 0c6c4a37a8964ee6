"""The server: Voilà cut down to the app's routes, its visitors' cookies, and their kernels."""

import sys

# Jupyter imports jsonschema, which imports this if it can. Version 1.1 builds a grammar as it
# loads, for a format that nothing here checks: importing Voilà then takes 2.2 s in place of 0.7.
# Jupyter requires the package, and jsonschema has no option to leave it out.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
