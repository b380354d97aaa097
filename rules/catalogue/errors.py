"""How data that won't compile is refused."""


class CatalogueError(ValueError):
    """Catalogue data won't compile. `record` and `field` say where, if one place is at fault."""

    def __init__(self, message: str, record: str = "", field: str = "") -> None:
        self.message, self.record, self.field = message, record, field
        place = ", ".join(part for part in (record, field) if part)
        super().__init__(f"{place}: {message}" if place else message)
