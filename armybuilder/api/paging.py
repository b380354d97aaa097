from collections.abc import Callable
from typing import Any

from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response


class Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


def paged(
    request: Request, items: Any, show: Callable[[Any], object] = lambda item: item
) -> Response:
    """One page of a list or queryset. `show` is called for that page's items alone."""
    pages = Pages()
    page: list[Any] = pages.paginate_queryset(items, request) or []
    return pages.get_paginated_response([show(item) for item in page])
