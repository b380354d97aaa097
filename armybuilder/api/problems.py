"""Every refusal, as `application/problem+json` (RFC 9457)."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, UnreadablePostError
from django.views.decorators.csrf import csrf_exempt
from msgspec import Struct
from rest_framework.exceptions import APIException, NotAuthenticated

from armybuilder.catalogue.versions import NotLoadedError
from armybuilder.events.entries import ConflictError
from armybuilder.hosting import disks, health
from armybuilder.hosting.ratelimits import RateLimitedError
from armybuilder.moderation.takedowns import GoneError
from armybuilder.rosters.pdf import PdfBusyError, PdfError
from rules.document.decoding import encode_json
from rules.document.errors import UnreadableError

MEDIA_TYPE = "application/problem+json"


class Fault(Struct, omit_defaults=True):
    """One cause. `pointer` is a JSON Pointer into the body; `parameter` names one of the query."""

    detail: str
    pointer: str | None = None
    parameter: str | None = None
    nearest: tuple[str, ...] = ()


class Refusal(Struct):
    type: str
    title: str
    status: int
    detail: str
    errors: tuple[Fault, ...]


class RefusedError(Exception):
    def __init__(
        self,
        status: int,
        detail: str,
        faults: Iterable[Fault] = (),
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(detail)
        self.refusal = Refusal("about:blank", HTTPStatus(status).phrase, status, detail, (*faults,))
        self.headers = headers

    def response(self) -> HttpResponse:
        body, status = encode_json(self.refusal), self.refusal.status
        return HttpResponse(body, MEDIA_TYPE, status, headers=dict(self.headers or {}))


def bad_parameter(error: UnreadableError, status: int = 400) -> RefusedError:
    """A refusal from `rules.document.values`, whose path was a parameter's name."""
    problem = error.problems[0]
    fault = Fault(problem.message, parameter=problem.path, nearest=problem.nearest)
    return RefusedError(status, str(problem), [fault])


def handle(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    refused = _as_refusal(error)
    return refused.response() if refused else None


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    hint = "" if request.path.endswith("/") else " Every route ends in a slash."
    detail = f"The API has no such route.{hint} /api/v1/docs/ lists them."
    return RefusedError(404, detail).response()


def _as_refusal(error: Exception) -> RefusedError | None:
    match error:
        case RefusedError():
            return error
        case UnreadableError():
            faults = [Fault(p.message, p.path, nearest=p.nearest) for p in error.problems]
            return RefusedError(400, str(error.problems[0]), faults)
        case ConflictError():
            return RefusedError(409, str(error))
        case RequestDataTooBig():
            return RefusedError(413, "The body is larger than 1 MB.")
        case SuspiciousOperation() | UnreadablePostError():
            return RefusedError(400, f"The request can't be read: {error}")
        case RateLimitedError():
            return RefusedError(429, str(error), headers={"Retry-After": str(error.retry_after)})
        case PdfBusyError():
            return RefusedError(429, error.message, headers={"Retry-After": "10"})
        case PdfError():
            return RefusedError(422, error.message)
        case GoneError():
            return RefusedError(410, str(error), headers={"Cache-Control": "no-store"})
        case Http404():
            return RefusedError(404, str(error))
        case NotAuthenticated():
            return RefusedError(401, str(error.detail), headers={"WWW-Authenticate": "Bearer"})
        case APIException():
            return RefusedError(error.status_code, str(error.detail))
        case DatabaseError() if disks.is_unwritable(error):
            return RefusedError(503, health.CANNOT_SAVE, headers={"Retry-After": "5"})
        case OperationalError() | InterfaceError() | NotLoadedError():
            detail = "The database is not available just now. Try again shortly."
            return RefusedError(503, detail, headers={"Retry-After": "5"})
    return None
