"""The WSGI application. Importing it sets up the home."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.server_settings")
django.setup()

from armybuilder.hosting.application import make_application  # noqa: E402

application = make_application()
