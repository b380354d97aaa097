"""Python's garbage collector, tuned for a process whose modules and catalogues last."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def collect_seldom() -> None:
    """By default it would run all through start-up, and in every check."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def keep_all_loaded() -> None:
    """The collector would otherwise walk every catalogue again and again."""
    gc.collect()
    gc.freeze()
