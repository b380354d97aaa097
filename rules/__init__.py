"""The validation service: plain Python, with no Django and no I/O.

`rules.reader.read` turns a document into a force, and `rules.engine.check` a force into a report.
"""
