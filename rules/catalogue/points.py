"""Exact prices: whole numbers where possible, decimals for the rest, never floats."""

from decimal import Decimal

Points = int | Decimal


def tidy(points: Points) -> Points:
    """The same amount in its shortest form, so that 6.0 is shown and hashed as 6."""
    if isinstance(points, int):
        return points
    return int(points) if points == points.to_integral_value() else points.normalize()


def signed(points: Points) -> str:
    """A change in price: "+2", "-0.5" or "±0"."""
    return f"{tidy(points):+}" if points else "±0"
