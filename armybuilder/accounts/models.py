from django.contrib.auth.models import AbstractUser
from django.db import models

from armybuilder import tokens


class User(AbstractUser):
    pass


class ApiToken(models.Model):
    """Lets another tool act on its user's forces."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        """Make a token and return it, this once."""
        token = tokens.new_token()
        cls.objects.create(user=user, name=name, digest=tokens.digest(token))
        return token

    @classmethod
    def user_for(cls, token: str) -> User | None:
        return User.objects.filter(api_tokens__digest=tokens.digest(token), is_active=True).first()
