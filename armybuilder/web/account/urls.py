from django.contrib.auth.views import LogoutView
from django.urls import path

from armybuilder.web.account import importing, managing, signing
from armybuilder.web.account.my_forces import my_forces

urlpatterns = [
    path("", managing.account, name="account"),
    path("forces/", my_forces, name="my-forces"),
    path("forces/bin/", my_forces, {"in_bin": True}, name="bin"),
    path("signup/", signing.signup, name="signup"),
    path("login/", signing.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", signing.PasswordChange.as_view(), name="password-change"),
    path("reset/", signing.PasswordReset.as_view(), name="password-reset"),
    path("reset/<uidb64>/<token>/", signing.PasswordResetConfirm.as_view(), name="password-set"),
    path("email/", managing.email, name="account-email"),
    path("tokens/revoke/", managing.revoke_token, name="revoke-token"),
    path("data/", managing.download, name="account-data"),
    path("import/", importing.import_download, name="account-import"),
    path("remove/", managing.remove, name="account-remove"),
]
