"""The `armybuilder` command, without the half second that it spends on hashing each password."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from armybuilder.cli import main

if __name__ == "__main__":
    PBKDF2PasswordHasher.iterations = 1000
    main()
