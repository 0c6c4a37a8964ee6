"""What the site runs on the learner's device, in Pyodide."""
