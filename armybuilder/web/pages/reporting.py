"""Reporting a public page to the host."""

from django import forms
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from armybuilder import quotas
from armybuilder.hosting.ratelimits import RateLimitedError, throttle
from armybuilder.moderation import takedowns
from armybuilder.moderation.models import LONGEST_REASON, PageReport
from armybuilder.web.methods import private_form

# The host needs no more than these to look at a page.
_MOST_FOR_A_PAGE = 20


class _ReportForm(forms.Form):
    reason = forms.CharField(
        label="What is wrong with it?",
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 5}),
    )


@private_form
def report(request: HttpRequest, page_id: str) -> HttpResponse:
    kind = takedowns.kind_of(page_id)
    if kind is None:
        raise Http404("There is no such page to report. It may have been deleted.")
    form, wait = _ReportForm(request.POST if request.method == "POST" else None), 0
    if form.is_valid():
        try:
            throttle(request, "report")
            _file(kind, page_id, form.cleaned_data["reason"])
        except RateLimitedError as refusal:
            form.add_error(None, str(refusal))
            wait = refusal.retry_after
    context = {"form": form, "sent": form.is_valid(), "back": takedowns.path_of(kind, page_id)}
    response = render(request, "pages/report.html", context, status=429 if wait else 200)
    if wait:
        response["Retry-After"] = wait
    return response


@transaction.atomic
def _file(kind: str, page: str, reason: str) -> None:
    waiting = list(PageReport.objects.filter(page=page).values_list("reason", flat=True))
    if reason not in waiting and len(waiting) < _MOST_FOR_A_PAGE:
        quotas.charge(len(reason.encode()))
        PageReport.objects.create(kind=kind, page=page, reason=reason)
