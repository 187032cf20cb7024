from django.contrib.auth.hashers import Argon2PasswordHasher


class LeanArgon2(Argon2PasswordHasher):
    """Argon2id at 19 MiB a hash. Django's 100 MiB would cost 3 GB when a class logs in together."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
