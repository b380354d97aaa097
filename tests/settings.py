"""The real settings, in a home of the test run's own. DATABASE_URL still selects PostgreSQL."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("ARMYBUILDER_")]:
    del os.environ[_name]
os.environ["ARMYBUILDER_HOME"] = tempfile.mkdtemp(prefix="armybuilder-test-")
atexit.register(shutil.rmtree, os.environ["ARMYBUILDER_HOME"], ignore_errors=True)

from armybuilder.settings import *  # noqa: E402, F403
from armybuilder.settings import DATABASES, HOME  # noqa: E402

RATE_LIMITS = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# The live server's threads would leave lasting connections open, and block dropping the database.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, since the in-memory default has no WAL and can't be raced on.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
