from typing import Any

import msgspec
from django.db import models


class OrderedJSONField(models.TextField[Any, Any]):
    """JSON kept as text, because PostgreSQL's jsonb reorders keys and a version is a hash."""

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return self.to_python(value)

    def to_python(self, value: Any) -> Any:
        return msgspec.json.decode(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str:
        return msgspec.json.encode(value).decode()

    def value_to_string(self, obj: models.Model) -> str:
        return self.get_prep_value(self.value_from_object(obj))
