"""Reading a command from one of the builder's forms."""

from hashlib import sha256
from urllib.parse import parse_qsl

from django.http import QueryDict

from armybuilder.forces.workspace import Edit
from armybuilder.web.pages.inputs import to_number


class Post(Edit, frozen=True):
    """`do` is a command's name, then its fixed arguments as a query: "add?at=0-primary&unit=…"."""

    @classmethod
    def read(cls, data: QueryDict) -> "Post":
        arguments = {key: str(data[key]) for key in data if key != "csrfmiddlewaretoken"}
        name, _, query = arguments.pop("do", "").partition("?")
        arguments |= parse_qsl(query, keep_blank_values=True)
        base, own = to_number(arguments.get("base", "")), to_number(arguments.pop("own", ""))
        content = repr((name, sorted(arguments.items()))).encode()
        submission = sha256(content).hexdigest() if arguments.get("token") else ""
        touched = (key.removeprefix("touched_") for key in arguments if key.startswith("touched_"))
        return cls(name, arguments, base or 0, own or 0, submission, tuple(touched))
