"""Django's settings. Whatever an operator chooses comes from the environment."""

import django_stubs_ext

from armybuilder import paths
from armybuilder.api.settings import REST_FRAMEWORK as REST_FRAMEWORK
from armybuilder.api.settings import SPECTACULAR_SETTINGS as SPECTACULAR_SETTINGS
from armybuilder.hosting import bodies, environment, key_file
from armybuilder.hosting.logs import LOGGING as LOGGING

# Lets annotated classes, such as ModelAdmin[Unit], be subclassed.
django_stubs_ext.monkeypatch()

HOME = environment.home()
SECRET_KEY = key_file.read_or_create(HOME)
DEBUG = False
ALLOWED_HOSTS = environment.hosts() + environment.LOOPBACK_HOSTS
RATE_LIMITS = environment.rate_limits()
DATABASES = {"default": environment.database(HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Each process keeps the share pages that were used last.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 200},
    }
}
globals().update(environment.mail())

HTTPS_PROXIES = environment.https_proxies()
if HTTPS_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "armybuilder.accounts",
    "armybuilder.catalogue",
    "armybuilder.events",
    "armybuilder.forces",
    "armybuilder.hosting",
    "armybuilder.moderation",
    "armybuilder.play",
    "armybuilder.shelves",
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
    "armybuilder.hosting.middleware.policies",
    "armybuilder.hosting.middleware.Refusals",
    "armybuilder.hosting.middleware.compression",
    "armybuilder.web.metering.Metering",
    "armybuilder.hosting.middleware.api_directly",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "armybuilder.web.play.offline.forget_account",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "armybuilder.hosting.middleware.AdminLoginLimit",
]
MESSAGE_STORAGE = "armybuilder.web.metering.message_storage"
ROOT_URLCONF = "armybuilder.urls"
_TEMPLATE_LOADERS = [
    "armybuilder.web.template_loader.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.TEMPLATES],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "loaders": [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)],
        },
    }
]

DATA_UPLOAD_MAX_MEMORY_SIZE = bodies.ADMIN_BYTES
# A shelf has a field for each unit of a game, and the admin can select every one.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
# More than an event's desk takes at once, so that its own refusal is the one shown.
DATA_UPLOAD_MAX_NUMBER_FILES = 1000

# The API takes tokens and no cookies, so any site may call it.
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = ["accept", "authorization", "content-type", "if-match", "if-none-match"]
CORS_EXPOSE_HEADERS = ["Content-Disposition", "ETag", "Location", "Missing-Glyphs", "Retry-After"]

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# As long as a browser with no account is kept. `web.visitors` renews both on a visit.
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "my-forces"
LOGOUT_REDIRECT_URL = "home"

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [paths.STATIC]
# Straight from their sources, for tests and `manage.py`; `server_settings` collects them.
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
