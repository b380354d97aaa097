"""Finishing a force."""

from typing import Any

from msgspec.structs import replace
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.api.document_schema import EXAMPLE, Schema, ref
from armybuilder.api.openapi import JSON, documented, schema_of
from armybuilder.catalogue import versions
from armybuilder.forces.checking import read_document
from armybuilder.hosting.ratelimits import throttle
from armybuilder.slow_views import slow
from rules.completion.search import Completion, complete
from rules.completion.wishes import check_fields, read_wishes
from rules.document.errors import UnreadableError
from rules.document.force import Force
from rules.document.reader import check_upgrade_limit


def _field(description: str, *shapes: Schema) -> Schema:
    return {"description": description, "anyOf": [*shapes, ref("Absent")]}


_WHOLE = ({"type": "integer"}, {"type": "string", "pattern": "[0-9]"})
_TERMS = ({"type": "array", "items": {"type": "string"}}, {"type": "string"})
_REQUEST = {
    "type": "object",
    "required": ["force"],
    "properties": {
        "force": ref("Force"),
        "owned": _field(
            "Unit id or name to the most that the whole force may hold. Other units count as 0.",
            {"type": "object", "additionalProperties": {"anyOf": list(_WHOLE)}},
        ),
        "variants": _field(
            "Whether an owned miniature may stand for its weapon variants.",
            {"type": ["boolean", "string"]},
        ),
        "seed": _field("The same seed gives the same answer; 0 by default.", *_WHOLE),
        "more": _field("UAs or model types to favor.", *_TERMS),
        "none": _field("UAs or model types not to add.", *_TERMS),
        "models": _field("Whether to favor fewer or more models.", {"enum": ["fewer", "more"]}),
    },
    "examples": [{"force": EXAMPLE, "more": ["Fire Support"], "seed": 1}],
}


@slow
class Complete(APIView):
    @documented("complete", {200: schema_of(Completion)}, body={JSON: _REQUEST}, refusals=[429])
    def post(self, request: Request) -> Response:
        """Up to three legal forces that keep all that this one has, nearest the limit first."""
        fields = check_fields(request.data)
        force = _read_force(fields["force"])
        throttle(request._request, "complete")
        wishes = read_wishes(fields, force)
        return Response(complete(force, wishes, versions.current_version(force.ruleset.game)))


def _read_force(document: Any) -> Force:
    try:
        force = read_document(document)
        check_upgrade_limit(force)
        return force
    except UnreadableError as error:
        problems = [replace(problem, path=f"/force{problem.path}") for problem in error.problems]
        raise UnreadableError(problems) from None
