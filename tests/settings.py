"""The real settings, in a home of the test run's own."""

import atexit
import os
import shutil
import tempfile

os.environ["ARMYBUILDER_HOME"] = tempfile.mkdtemp(prefix="armybuilder-test-")
atexit.register(shutil.rmtree, os.environ["ARMYBUILDER_HOME"], ignore_errors=True)

from armybuilder.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
