import pytest

from tests.web.builder.forces import Tab, force, group
from tests.web.pages.support import words

pytestmark = pytest.mark.django_db


def test_the_picker_prices_a_unit_with_the_upgrade_that_it_comes_with():
    reply = Tab.on(force(group(ua="IN"))).get("panel=add&at=0-primary&q=thunderhammer")
    assert "29 TV with Thunderhammer Bastion" in words(reply)
