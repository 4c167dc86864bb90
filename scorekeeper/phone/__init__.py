"""The second host of the Flask application: a phone's own browser. See docs/phone.md.

`site/` runs on a computer, and writes the static files. The rest runs under Pyodide, in the worker
of static/app/worker.js.
"""
