"""Signing up and in, and passwords."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from armybuilder.accounts.models import User
from armybuilder.forces import access
from armybuilder.hosting.ratelimits import throttle
from armybuilder.shelves import store as shelves
from armybuilder.web.account.forms import LoginForm, SignupForm
from armybuilder.web.pages import inputs
from armybuilder.web.visitors import editor_of

_NO_MAIL = ("console.EmailBackend", "dummy.EmailBackend")


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def signup(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("my-forces")
    form = SignupForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        throttle(request, "signup")
    if form.is_valid() and (user := _create(form)):
        auth.login(request, user)
        _adopt(request)
        messages.success(request, f"Welcome, {user.username}. Your forces are in your account.")
        return redirect("my-forces")
    return render(request, "account/signup.html", {"form": form})


def _create(form: SignupForm) -> User | None:
    # Hashing is slow, so it is done before the transaction takes SQLite's write lock.
    user = form.save(commit=False)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        form.add_error("username", "That name has just been taken. If that was you, sign in.")
        return None
    return user


def _adopt(request: HttpRequest) -> None:
    editor = editor_of(request)
    if editor.user and editor.browser:
        access.adopt(editor.user, editor.browser)
        shelves.adopt(editor.user, editor.browser)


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


class PasswordChange(SuccessMessageMixin[Any], views.PasswordChangeView):
    template_name = "account/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and other devices are signed out."

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle(request, "login", request.user.get_username())
        return super().post(request, *args, **kwargs)


class PasswordReset(SuccessMessageMixin[Any], views.PasswordResetView):
    template_name = "account/reset.html"
    email_template_name = "account/reset_email.txt"
    subject_template_name = "account/reset_subject.txt"
    success_url = reverse_lazy("login")
    success_message = "If an account has that address, a link to reset its password is on its way."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        sends_mail = not settings.EMAIL_BACKEND.endswith(_NO_MAIL)
        return super().get_context_data(sends_mail=sends_mail, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle(request, "reset", inputs.text(request.POST, "email").lower())
        return super().post(request, *args, **kwargs)


class PasswordResetConfirm(SuccessMessageMixin[Any], views.PasswordResetConfirmView):
    template_name = "account/reset_confirm.html"
    success_url = reverse_lazy("login")
    success_message = "Your password is set. Sign in with it."
