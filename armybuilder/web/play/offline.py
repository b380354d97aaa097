"""The site as an app: its manifest and service worker, and clearing a device on signing out."""

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.contrib.staticfiles.storage import staticfiles_storage
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from armybuilder import __version__, paths
from armybuilder.hosting.middleware import POLICY, Handler
from rules.document.decoding import encode_json

_DARK = "#1b211c"
_SIGNED_OUT = "armybuilder.signed_out"
# static/offline/page.js reads it, and removes it once it has cleared the device.
_FORGET_COOKIE = "armybuilder_forget"


def release() -> str:
    """It changes with any static file, where those are collected."""
    return f"{__version__}-{getattr(staticfiles_storage, 'manifest_hash', 'source')}"


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a worker serves only the paths below its own."""
    site = encode_json({"policy": POLICY, "offline": reverse("offline")})
    script = (paths.STATIC / "offline" / "worker.js").read_bytes()
    return HttpResponse(b"const SITE = %b;\n%b" % (site, script), "text/javascript; charset=utf-8")


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        | {"purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": "Armybuilder",
        "short_name": "Armybuilder",
        "description": "Build a Heavy Gear force, and take it to the table.",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": _DARK,
        "theme_color": _DARK,
        "icons": icons,
        "shortcuts": [{"name": "My games", "url": reverse("my-games")}],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    """What the worker shows in place of a page that it has not kept."""
    # With no request, fetching it takes no message that was meant for another page.
    return HttpResponse(render_to_string("play/offline.html"))


def have_device_forget(request: HttpRequest, response: HttpResponseBase, what: str) -> None:
    """`what` is a game's id, "all", or "sent" for all but the taps that the server lacks."""
    age = settings.SESSION_COOKIE_AGE
    response.set_cookie(_FORGET_COOKIE, what, age, secure=request.is_secure(), samesite="Lax")


@receiver(user_logged_out)
def _note_signing_out(request: HttpRequest, **_: object) -> None:
    request.META[_SIGNED_OUT] = True


def forget_account(get_response: Handler) -> Handler:
    """Middleware, listed before the sessions'. However a session ends, the device is cleared."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        session = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if session is not None and not session.value:
            on_purpose = _SIGNED_OUT in request.META
            if on_purpose:
                # Browsers heed it on HTTPS and localhost alone, so the cookie is set too.
                response["Clear-Site-Data"] = '"storage"'
            have_device_forget(request, response, "all" if on_purpose else "sent")
        return response

    return middleware
