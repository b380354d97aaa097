"""The OpenAPI schema is valid, and the API keeps to it under Schemathesis."""

import os
import subprocess
import sys

import pytest
from drf_spectacular.validation import validate_schema

from armybuilder.forces import access, store
from armybuilder.forces.store import keys
from tests.support import hunters

CHECKS = (
    "not_a_server_error,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)
# Raise it for a long run.
EXAMPLES = os.environ.get("SCHEMATHESIS_EXAMPLES", "6")


def test_the_schema_is_valid(api):
    schema = api("GET", "schema/").json()
    validate_schema(schema)
    assert "/api/v1/validate/" in schema["paths"]


@pytest.mark.server
def test_replies_keep_to_the_schema(live_server, tmp_path):
    force = store.create(hunters(), access.Editor())
    (tmp_path / "schemathesis.toml").write_text(
        f'headers = {{ Authorization = "Bearer {keys.issue_token(force)}", If-Match = "*" }}\n'
        f'parameters = {{ force_id = "{force.pk}", frozen_id = "{store.freeze(force).pk}" }}\n'
        # Creating needs no token, and deleting would leave the other routes nothing to work on.
        '[[operations]]\ninclude-operation-id = "create_force"\nheaders = { Authorization = "" }\n'
        '[[operations]]\ninclude-operation-id = "delete_force"\nheaders = { If-Match = "stale" }\n'
    )
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{live_server.url}/api/v1/schema/"),
            *("--checks", CHECKS, "--phases", "examples,fuzzing", "--max-examples", EXAMPLES),
            *("--seed", "1", "--generation-database", "none", "--suppress-health-check", "all"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "generated" in run.stdout
