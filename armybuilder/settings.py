"""Django's settings. Whatever an operator chooses comes from the environment."""

import os
import secrets
from pathlib import Path

import dj_database_url
import django_stubs_ext
import platformdirs

from armybuilder import paths
from armybuilder.api.settings import REST_FRAMEWORK as REST_FRAMEWORK
from armybuilder.api.settings import SPECTACULAR_SETTINGS as SPECTACULAR_SETTINGS

# Lets annotated classes, such as ModelAdmin[Unit], be subclassed.
django_stubs_ext.monkeypatch()

HOME = Path(os.environ.get("ARMYBUILDER_HOME") or platformdirs.user_data_dir("armybuilder"))
HOME.mkdir(parents=True, exist_ok=True)
if not (HOME / "secret-key").exists():
    (HOME / "secret-key").write_text(secrets.token_urlsafe(50))
SECRET_KEY = (HOME / "secret-key").read_text()

DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
RATE_LIMITS = os.environ.get("ARMYBUILDER_RATE_LIMITS", "on") != "off"

INSTALLED_APPS = [
    "armybuilder.accounts",
    "armybuilder.catalogue",
    "armybuilder.forces",
    "armybuilder.hosting",
    "armybuilder.web",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "armybuilder.hosting.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
ROOT_URLCONF = "armybuilder.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

DATABASES = {
    "default": (os.environ.get("DATABASE_URL") and dj_database_url.config())
    or {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(HOME / "armybuilder.sqlite3"),
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL",
        },
        "TEST": {"NAME": HOME / "test.sqlite3"},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "my-forces"
LOGOUT_REDIRECT_URL = "home"

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [paths.STATIC]
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True
