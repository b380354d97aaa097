"""Static files, collected into the home with a hash in each name and compressed once."""

import hashlib
from pathlib import Path
from typing import Any

import brotli
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Megabytes that libraries ship and no page of ours loads.
_UNUSED = ["*.map", "redoc", "rest_framework", "swagger-ui-standalone-preset.js", "i18n", "gis"]
_IMPORT = (r'(?P<matched>(?P<how>\bfrom |\bimport[ (])"(?P<url>\.[^"]+)")', '%(how)s"%(url)s"')


class _QuickCompressor(Compressor):  # type: ignore[misc]
    @staticmethod
    def compress_brotli(data: bytes) -> bytes:
        # The best quality would add many seconds to a first start.
        return bytes(brotli.compress(data, quality=6))


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    patterns = (
        # Django's first pattern, for url() in styles. The others follow links to source maps.
        ("*.css", CompressedManifestStaticFilesStorage.patterns[0][1][:1]),
        # A module imports others by their hashed names too, so no page mixes two releases.
        *((f"{folder}/*.js", (_IMPORT,)) for folder in ("offline", "play")),
    )
    # Each pass settles one more step of a chain of imports.
    max_post_process_passes = 20

    def create_compressor(self, **options: Any) -> Compressor:
        return _QuickCompressor(**options)

    def stored_name(self, name: str) -> str:
        # A missing file is a 404 for that file, not a 500 for the page that names it.
        return str(self.hashed_files.get(self.hash_key(name), name))


def collect() -> None:
    """Does nothing if no source has changed. Call it under `setup.exclusively`."""
    stamp, sources = Path(str(settings.STATIC_ROOT)) / ".sources", _fingerprint()
    if not stamp.exists() or stamp.read_text(encoding="ascii") != sources:
        # Cleared, since collectstatic would keep a copy that is newer than its changed source.
        options = {"clear": True, "interactive": False, "verbosity": 0}
        call_command("collectstatic", ignore_patterns=_UNUSED, **options)
        stamp.write_text(sources, encoding="ascii")


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
