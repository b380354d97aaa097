"""The page that imports an account's download."""

from mmap import ACCESS_READ, mmap
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from armybuilder.accounts.models import User
from armybuilder.archives.reading import take_in
from armybuilder.hosting import bodies
from armybuilder.hosting.ratelimits import throttle
from armybuilder.slow_views import slow
from armybuilder.web.methods import private_form
from rules.document.errors import UnreadableError


@slow
@login_required
@private_form
def import_download(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    context: dict[str, Any] = {"megabytes": bodies.most_bytes(request.path_info) // bodies.MEGABYTE}
    if request.method == "POST":
        throttle(request, "import")
        try:
            if not (files := request.FILES.getlist("file")):
                raise UnreadableError.at(
                    "", "Choose the file that you downloaded, armybuilder.json."
                )
            context |= {**take_in(request.user, _content(files[0])), "done": True}
        except UnreadableError as error:
            context["problem"] = error.problems[0].message
    status = 400 if "problem" in context else 200
    return render(request, "account/import.html", context, status=status)


def _content(upload: "UploadedFile[bytes]") -> bytes | mmap:
    """A large file stays on disk, so the system can take back the memory that reading it uses."""
    if isinstance(upload, TemporaryUploadedFile) and upload.size:
        return mmap(upload.fileno(), 0, access=ACCESS_READ)
    return bytes(upload.read())
