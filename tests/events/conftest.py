from tests.api.conftest import api as api
