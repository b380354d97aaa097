from typing import Any

from django.contrib.auth import models as auth
from django.db import models

from armybuilder import quotas, tokens


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return super().get_by_natural_key(User.normalize_username(username or ""))


class User(auth.AbstractUser):
    """Names are kept in lower case, since SQLite compares only ASCII letters without case."""

    objects = UserManager()  # type: ignore[misc]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = self.normalize_username(self.username)
        super().save(*args, **kwargs)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        name = super().normalize_username(username)
        return name.lower() if isinstance(name, str) else name


class ApiToken(models.Model):
    """Lets another tool act on its user's forces."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str, token: str = "") -> str:
        """Make a token and return it, this once."""
        token = token or tokens.new_token()
        quotas.charge(len(name.encode()))
        cls.objects.create(user=user, name=name, digest=tokens.digest(token))
        return token

    @classmethod
    def user_for(cls, token: str) -> User | None:
        return User.objects.filter(api_tokens__digest=tokens.digest(token), is_active=True).first()


class Receipt(models.Model):
    """A form post that has taken effect, so that its repeat can be told from a new one."""

    digest = models.CharField(primary_key=True, max_length=64)
    # In Unix time. Empty on a receipt from release 0.1.0, which is kept.
    expires = models.BigIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return self.digest
