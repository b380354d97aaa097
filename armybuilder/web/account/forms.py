from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.views.decorators.debug import sensitive_variables

from armybuilder.accounts.models import User


class UsernameField(auth.UsernameField):
    def to_python(self, value: Any) -> Any:
        return User.normalize_username(super().to_python(value))


class SignupForm(auth.UserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username", "email")
        field_classes = {"username": UsernameField}
        labels = {"username": "User name", "email": "Email (optional)"}
        help_texts = {
            "username": "Letters, digits and @ . + - _. Capitals make no difference.",
            "email": "Used only to reset a forgotten password.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        self.fields["password2"].help_text = ""


class LoginForm(auth.AuthenticationForm):
    username = UsernameField(label="User name", widget=forms.TextInput(attrs={"autofocus": True}))
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That user name and password don't match an account.",
    }


class ConfirmedForm(forms.Form):
    """For a change that someone at an unattended browser must not be able to make."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    @sensitive_variables()
    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not self.user.check_password(password):
            raise forms.ValidationError("That is not your password.")
        return password


class EmailForm(ConfirmedForm):
    email = forms.EmailField(required=False, max_length=254, help_text="Leave it empty for none.")
    field_order = ["email", "password"]


class TokenForm(forms.Form):
    name = forms.CharField(label="What will use it?", max_length=100)
