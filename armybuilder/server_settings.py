"""The settings of `armybuilder` and `wsgi`, where static files are hashed and compressed."""

from armybuilder.settings import *  # noqa: F403
from armybuilder.settings import HOME

STATIC_ROOT = HOME / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "armybuilder.hosting.static_files.Storage"},
}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = False
