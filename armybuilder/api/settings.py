"""The settings of Django REST framework and of the OpenAPI schema."""

from typing import Any

from armybuilder import __version__

REST_FRAMEWORK: dict[str, Any] = {
    # Views that take a token name their own classes. With no cookies there is no CSRF to guard.
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "UNAUTHENTICATED_USER": None,
    "DEFAULT_PARSER_CLASSES": ["armybuilder.api.media.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["armybuilder.api.media.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "armybuilder.api.media.FirstChoice",
    "DEFAULT_METADATA_CLASS": "rest_framework.metadata.SimpleMetadata",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "armybuilder.api.problems.handle",
    "URL_FORMAT_OVERRIDE": None,
}

SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Armybuilder",
    "DESCRIPTION": "Check, store, import and export forces for Heavy Gear miniatures games.",
    "VERSION": __version__,
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": ["armybuilder.api.openapi.add_components"],
}
