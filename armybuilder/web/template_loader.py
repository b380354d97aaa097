"""Templates are indented for their readers. Pages are sent without it."""

import re

from django.template import Origin
from django.template.loaders import filesystem


class Loader(filesystem.Loader):
    """Joins each indented line to the one before by a space, once, before it is compiled."""

    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        return re.sub(r"\n +", " ", source) if origin.name.endswith(".html") else source
