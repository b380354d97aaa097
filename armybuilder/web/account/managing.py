"""The account page: its address, its API tokens, its data and its removal."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from armybuilder.accounts.models import ApiToken, User
from armybuilder.archives.writing import archive
from armybuilder.forces import store
from armybuilder.hosting.ratelimits import throttle
from armybuilder.web import repeats
from armybuilder.web.account.forms import ConfirmedForm, EmailForm, TokenForm
from armybuilder.web.methods import private_form, private_page
from armybuilder.web.pages import inputs
from armybuilder.web.visitors import remember

MOST_TOKENS = 50
_REMOVED = "Your account and its forces are removed."


def _user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


@login_required
@private_form
def account(request: HttpRequest) -> HttpResponse:
    """A post makes an API token. Only its digest is stored, so this is the one time it shows."""
    user, token = _user(request), ""
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if user.api_tokens.count() >= MOST_TOKENS and not repeats.is_repeat(request):
            form.add_error(None, f"An account may have {MOST_TOKENS} tokens. Revoke one first.")
        else:
            name, form = form.cleaned_data["name"], TokenForm()
            token = repeats.mint(request, lambda token: ApiToken.issue(user, name, token))
            if ApiToken.user_for(token) != user:
                token = ""
                messages.info(request, "The token that this page showed has been revoked.")
    context = {"form": form, "token": token, "tokens": user.api_tokens.order_by("-created")}
    return remember(request, render(request, "account/account.html", context))


@login_required(redirect_field_name=None)
@require_POST
def revoke_token(request: HttpRequest) -> HttpResponse:
    _user(request).api_tokens.filter(pk=inputs.number(request.POST, "token") or 0).delete()
    messages.success(request, "That token no longer works.")
    return redirect("account")


@sensitive_post_parameters()
@login_required
@private_form
def email(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = EmailForm(user, initial={"email": user.email})
    if request.method == "POST":
        throttle(request, "login", user.username)
        form = EmailForm(user, request.POST)
    if not form.is_valid():
        return render(request, "account/email.html", {"form": form})
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    messages.success(request, "Your address is saved." if user.email else "Your address is gone.")
    return redirect("account")


@login_required
@private_page
def download(request: HttpRequest) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        archive(_user(request)),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, "armybuilder.json")},
    )


@sensitive_post_parameters()
@repeats.once("home", _REMOVED)
@login_required
@private_form
def remove(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = ConfirmedForm(user)
    if request.method == "POST":
        throttle(request, "login", user.username)
        form = ConfirmedForm(user, request.POST)
    if not form.is_valid():
        return render(request, "account/remove.html", {"form": form, "forces": user.forces.count()})
    store.erase_account(user)
    auth.logout(request)
    messages.success(request, _REMOVED)
    return redirect("home")
