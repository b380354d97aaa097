"""The text reader. `roster` leads each line through `layouts`, `words` and `lines` into the
`force`, or else into `unread`.
"""
