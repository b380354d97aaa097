"""The builder has a way out for a force that the checker can't see whole."""

import pytest

from tests.support import hunters
from tests.web.builder.forces import Tab, buttons

pytestmark = pytest.mark.django_db

SQUAD = {"ua": "FS", "models": [{"unit": "north/grizzly"}]}


@pytest.mark.parametrize(
    "document",
    [
        hunters(secrets_withheld=True),
        hunters(reserves=SQUAD),
        hunters(groups=[hunters()["groups"][0] | {"support-squad": SQUAD}]),
    ],
)
def test_the_first_fix_makes_it_legal(document):
    tab = Tab.on(document)
    page = tab.get()
    assert not page.context["report"].legal
    assert tab.do(buttons(page, "fix")[0]).context["report"].legal
