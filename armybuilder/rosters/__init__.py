"""Reports out and typed lists in, as plain Python over `rules`.

Out: a report becomes a `sheet` with its `cards`, shown as `text`, `markdown` or a `pdf`.
In: `importing` and `shelf` take text or `files` through `reading`, and give `results`.
"""
