import json

import pytest


class Api:
    """Django's client, speaking JSON under /api/v1/."""

    def __init__(self, client):
        self.client = client

    def __call__(self, method, path, body=None, token=None, **headers):
        data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        if token:
            headers["Authorization"] = f"Bearer {token}"
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return self.client.generic(
            method, f"/api/v1/{path}", data, "application/json", headers=headers
        )

    def all(self, path):
        """The results of every page of a list."""
        page = self("GET", path).json()
        results = page["results"]
        while page["next"]:
            page = self.client.get(page["next"]).json()
            results += page["results"]
        return results


@pytest.fixture
def api(client, db):
    return Api(client)
