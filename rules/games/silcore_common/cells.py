"""A datacard's figures, of which the scan lost many."""

from collections.abc import Mapping


def known_cells(cells: Mapping[str, object]) -> dict[str, str]:
    return {heading: str(cell) for heading, cell in cells.items() if cell is not None}
