"""Signing up and in, and passwords."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.debug import sensitive_post_parameters

from armybuilder import quotas
from armybuilder.accounts.models import User
from armybuilder.events import access as events
from armybuilder.forces.access import Editor
from armybuilder.forces.store import keys
from armybuilder.hosting.ratelimits import throttle
from armybuilder.play import seats
from armybuilder.shelves import store as shelves
from armybuilder.slow_views import slow
from armybuilder.web import repeats
from armybuilder.web.account.forms import LoginForm, SignupForm
from armybuilder.web.methods import private_form
from armybuilder.web.pages import inputs
from armybuilder.web.visitors import editor_of

_NO_MAIL = ("console.EmailBackend", "dummy.EmailBackend")
_LINK_SENT = "If an account has that address, a link to reset its password is on its way."
_PASSWORD_SET = "Your password is set. Sign in with it."
_AFTER_RESET = "after_reset"
# It may be kept in a session.
_LONGEST_NEXT = 1000


def _unless_signed_in(view: repeats.View) -> repeats.View:
    """Signing in changes the CSRF token, so the second half of a double tap would be refused.
    It is sent on instead, which changes nothing; any other post has its token checked.
    """
    protected = csrf_protect(view)

    @csrf_exempt
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        name = User.normalize_username(inputs.text(request.POST, "username"))
        if name and name == request.user.get_username():
            return redirect(_next(request) or "my-forces")
        return protected(request, *args, **kwargs)

    return guarded


def _next(request: HttpRequest) -> str:
    """Where the visitor was going, if that is a path on this site."""
    path = request.POST.get("next") or request.GET.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
    return path if is_ours and len(path) <= _LONGEST_NEXT else ""


@_unless_signed_in
@sensitive_post_parameters()
@private_form
def signup(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(_next(request) or "my-forces")
    form = SignupForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        throttle(request, "signup")
    if user := (form.is_valid() and _create(request, form)) or _made_by_first_tap(request):
        auth.login(request, user)
        _adopt(request)
        messages.success(request, f"Welcome, {user.username}. Your forces are in your account.")
        return redirect(_next(request) or "my-forces")
    return render(request, "account/signup.html", {"form": form, "next": _next(request)})


def _create(request: HttpRequest, form: SignupForm) -> User | None:
    # Hashing is slow, so it is done before the transaction takes SQLite's write lock.
    user = form.save(commit=False)
    try:
        with transaction.atomic():
            quotas.charge(2 * len(f"{user.username}{user.email}".encode()), rows=1)
            user.save()
            repeats.record(request)
    except IntegrityError:
        form.add_error("username", "That name has just been taken. If that was you, sign in.")
        return None
    except quotas.OverQuotaError as refusal:
        form.add_error(None, str(refusal))
        return None
    return user


def _made_by_first_tap(request: HttpRequest) -> User | None:
    """A browser drops the reply to a first tap, and the sign-in with it."""
    if not repeats.is_repeat(request):
        return None
    name, password = inputs.text(request.POST, "username"), request.POST.get("password1")
    user = auth.authenticate(request, username=name, password=password)
    return user if isinstance(user, User) else None


def _adopt(request: HttpRequest) -> None:
    editor = editor_of(request)
    if editor.user and editor.browser:
        keys.adopt(editor.user, editor.browser)
        shelves.adopt(editor.user, editor.browser)
        seats.move_seats(editor.browser, Editor(editor.user))
        events.move_keys(editor.browser, Editor(editor.user))


@method_decorator(_unless_signed_in, name="dispatch")
class Login(views.LoginView):
    template_name = "account/login.html"
    authentication_form = LoginForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle(request, "login", User.normalize_username(inputs.text(request.POST, "username")))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        _adopt(self.request)
        return response


@method_decorator(repeats.once("account", "Your password is changed."), name="dispatch")
class PasswordChange(SuccessMessageMixin[Any], views.PasswordChangeView):
    template_name = "account/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and other devices are signed out."

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle(request, "login", request.user.get_username())
        return super().post(request, *args, **kwargs)


@slow
@method_decorator(repeats.once("login", _LINK_SENT), name="post")
class PasswordReset(SuccessMessageMixin[Any], views.PasswordResetView):
    template_name = "account/reset.html"
    email_template_name = "account/reset_email.txt"
    subject_template_name = "account/reset_subject.txt"
    success_url = reverse_lazy("login")
    success_message = _LINK_SENT

    def get_success_url(self) -> str:
        # The mailed link is opened later, so the destination waits in the session.
        if path := _next(self.request):
            self.request.session[_AFTER_RESET] = path
        return reverse("login", query={"next": path} if path else None)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        sends_mail = not settings.EMAIL_BACKEND.endswith(_NO_MAIL)
        return super().get_context_data(sends_mail=sends_mail, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle(request, "reset", inputs.text(request.POST, "email").lower())
        return super().post(request, *args, **kwargs)


@method_decorator(repeats.once("login", _PASSWORD_SET), name="dispatch")
class PasswordResetConfirm(SuccessMessageMixin[Any], views.PasswordResetConfirmView):
    template_name = "account/reset_confirm.html"
    success_url = reverse_lazy("login")
    success_message = _PASSWORD_SET

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # Each opening of the mailed link starts a session.
        if kwargs["token"] != self.reset_url_token:
            throttle(request, "login")
        return super().dispatch(request, *args, **kwargs)

    def get_success_url(self) -> str:
        path = self.request.session.pop(_AFTER_RESET, "")
        return reverse("login", query={"next": path} if path else None)
