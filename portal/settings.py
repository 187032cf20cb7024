"""Django's settings, from the environment. `docs/settings.md` lists the variables.

The way of running is chosen here and nowhere else: `DATABASE_URL` picks the database, and
`REDIS_URL` picks the channel layer, the cache and who runs the sweeps.
"""

from importlib.metadata import entry_points
from typing import Any

import django_stubs_ext
from django.utils.module_loading import import_string

from hosting import decisions
from hosting import environment as env
from portal.times import *  # noqa: F403

django_stubs_ext.monkeypatch()

# The portal

DATA_DIR = env.data_dir()
SECRET_KEY = env.secret_key(DATA_DIR)
DEBUG = env.switch("PORTAL_DEBUG", default=False)
RATE_LIMITS = env.switch("PORTAL_RATE_LIMITS", default=True)
METRICS_TOKEN = env.text("PORTAL_METRICS_TOKEN")
PUSH_HOSTS = env.hosts("PORTAL_PUSH_HOSTS")
PROXY_COUNT = env.count("PORTAL_PROXY_COUNT") if env.text("PORTAL_PROXY_COUNT") else None
REDIS_URL = env.redis_url()

# What an owner decides. A server follows the settings page too: see `hosting.following`.
globals().update(decisions.settings_for({}))
PORTAL_NAME: str
SIGNUP_CODE: str
GUESTS: str
CHAT: str
GROUPS: str
OIDC_URL: str
OIDC_CLIENT_ID: str
OIDC_SECRET: str
OIDC_NAME: str
SETUP_KEY: str
OIDC_ADMITS: bool
MODERATORS_NEED_2FA: bool
HAS_MAIL: bool
NETWORK: bool
NETWORK_URLS: list[str] = []
"""Where others reach a portal that has no `PORTAL_URL`, the likeliest first."""

GAMES = [
    "battleship.apps.Battleship",
    "trencadis.apps.Trencadis",
    *sorted(f"{each.module}.{each.attr}" for each in entry_points(group="portal.games")),
]
_games = list(map(import_string, GAMES))

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.sites",
    "django.contrib.flatpages",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "core",
    "sockets",
    "accounts",
    "chat",
    "friends",
    "push",
    "matches",
    "events",
    "challenges",
    "profiles",
    "lobby",
    "api",
    "moderation",
    "groups",
    *GAMES,
    "hosting",
]

MIDDLEWARE = [
    "hosting.health.healthz",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.bans.tell_the_banned",
    "accounts.middleware.note_use",
    "push.middleware.keep_receivers",
    "hosting.serving.middleware.Gate",
]

SITE_ID = 1  # Flat pages need the sites app. Nothing reads its domain: see `accounts.links`.
ROOT_URLCONF = "portal.urls"
ASGI_APPLICATION = "portal.asgi.application"

# Its address

_url = env.public_url()
PORTAL_URL = _url.geturl() if _url else ""
IS_HTTPS = PORTAL_URL.startswith("https:")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _url and _url.hostname:
    ALLOWED_HOSTS = [
        f"[{_url.hostname}]" if ":" in _url.hostname else _url.hostname,
        *ALLOWED_HOSTS,
    ]
CSRF_TRUSTED_ORIGINS = [PORTAL_URL] if PORTAL_URL else []
PAGE_SCHEMES = ("https",) if IS_HTTPS else ("http", "https")

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = IS_HTTPS
SECURE_SSL_REDIRECT = IS_HTTPS
SECURE_SSL_HOST = _url.netloc if _url else None
# As text: Django sends nothing for the number 0, and only that header undoes an earlier one.
SECURE_HSTS_SECONDS = IS_HTTPS and str(env.count("PORTAL_HSTS_DAYS", default=180) * 24 * 60 * 60)
# They ask for HSTS on subdomains and for preloading, which could break a school's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers log an error for this header on a plain http address of the local network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if IS_HTTPS else None
CSRF_FAILURE_VIEW = "hosting.site.views.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024  # Most routes take less: see `hosting.serving.bodies`.
DATA_UPLOAD_MAX_NUMBER_FILES = 1

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# The database

_database = env.database(DATA_DIR)
_options: dict[str, Any]
if _database["ENGINE"].endswith("sqlite3"):
    _database["ENGINE"] = "core.sqlite"
    _database["CONN_MAX_AGE"] = None  # Each new connection would read the whole schema.
    # SQLite ignores `select_for_update`, so every transaction takes the write lock at its start.
    _options = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
else:
    _database["ENGINE"] = "core.postgresql"
    _database["CONN_HEALTH_CHECKS"] = True
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True  # They do not survive PgBouncer.
    _options = {"connect_timeout": 3, "prepare_threshold": 0}  # See `preparing_cursor`.
    if env.switch("PORTAL_DATABASE_POOL", default=True):
        # Short waits: while PostgreSQL is away a player hears "try again", and soon.
        _options["pool"] = {"min_size": 1, "max_size": 32, "timeout": 3, "reconnect_timeout": 2}
DATABASES = {"default": {**_database, "OPTIONS": {**_options, **_database.get("OPTIONS", {})}}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# While one of these is locked no move can be stored, so play time stands still.
MOVE_TABLES = [
    *("accounts_user", "battleship_match", "battleship_seat"),
    *(table for game in _games for table in game.move_tables),
]

# The channel layer, the cache and the sweeps

CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
_redis_waits = {"socket_connect_timeout": 1, "socket_timeout": 2}
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "sockets.layer.PipeliningLayer",
            "CONFIG": {
                "hosts": [{"address": REDIS_URL, **_redis_waits}],
                # All of a Redis's databases share its pub/sub channels.
                "prefix": f"asgi{env.redis_database(REDIS_URL) or ''}",
            },
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "core.cache.ForgivingRedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
        }
    }
else:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels.layers.InMemoryChannelLayer",
            # A full channel drops messages silently, and a process has only the one.
            "CONFIG": {"capacity": 10_000, "group_expiry": 10 * 365 * 24 * 60 * 60},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "core.cache.MemoryCache",
            "OPTIONS": {"MAX_ENTRIES": 3_000},
        }
    }

SWEEPS_IN_SERVER = not REDIS_URL
SWEEP_SECONDS = {
    "matches.actions.sweeps.sweep": 1,
    **{path: seconds for game in _games for path, seconds in game.sweeps.items()},
    "events.actions.running.advance_all": 1,
    "events.actions.weekly.carry_on": 5,
    "challenges.actions.sweep": 5,
    "push.actions.sweeps.send_due": 5,
    "moderation.actions.follow_ups.finish_overdue": 30,
    "moderation.actions.departure.finish_deleted_groups": 60,
    "api.actions.receipts.clear_old": 60,
    "push.actions.choices.remind": 60,
    "groups.actions.homework.remind": 300,
    "hosting.backups.keeping.make_daily": 600,
    "events.actions.running.clear_unused": 3600,
    "challenges.actions.clear_closed": 3600,
    "accounts.actions.notifying.clear_old": 3600,
    "matches.actions.sweeps.clear_cancelled": 3600,
    "chat.actions.clear_old_public_chat": 3600,
    "moderation.actions.departure.erase_unseen_guests": 3600,
    "accounts.actions.account.clear_expired_sessions": 3600,
}

CELERY_BROKER_URL = REDIS_URL
CELERY_BROKER_USE_SSL = env.broker_tls(REDIS_URL)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_CONCURRENCY = 2
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULE = {
    # A worker that comes back drops the sweeps that it missed.
    path: {"task": "sweep", "args": [path], "schedule": every, "options": {"expires": 3 * every}}
    for path, every in SWEEP_SECONDS.items()
}
CELERY_BEAT_SCHEDULER = "hosting.beat:BoundedScheduler"

# Accounts and mail

EMAIL_TIMEOUT = 10

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "allauth.account.auth_backends.AuthenticationBackend",
    "accounts.cards.CardBackend",
]
PASSWORD_HASHERS = ["accounts.hashers.LeanArgon2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby"
SESSION_ENGINE = "accounts.bans"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.FirstPasswordForm",
    "reset_password": "accounts.forms.ForgottenPasswordForm",
    "reset_password_from_key": "accounts.forms.NewPasswordForm",
    "reauthenticate": "accounts.forms.ReauthenticateForm",
    "add_email": "accounts.forms.NewAddressForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
# A whole school behind one address must be able to log in, and mistype, within a minute.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    "signup": "120/m/ip",
    "login": "2000/m/ip",
    "login_failed": "600/m/ip,5/300s/key",
    "confirm_email": None,  # allauth's limit drops a mail without a word. See `accounts.mail`.
}

MFA_ADAPTER = "accounts.second_factor.Adapter"
MFA_FORMS = {
    "authenticate": "accounts.second_factor.LoginForm",
    "reauthenticate": "accounts.second_factor.ReauthenticateForm",
    "activate_totp": "accounts.second_factor.TurnOnForm",
}
MFA_ALLOW_UNVERIFIED_EMAIL = True  # Without mail no address is ever confirmed.
MFA_TOTP_TOLERANCE = 1  # A phone's clock may be half a minute out.

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [env.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "chat.tags",
                "push.tags",
                "matches.tags",
                "events.tags",
                "profiles.tags",
                "core.parts",
                "lobby.tags",
                "groups.tags",
                "hosting.site.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "lobby.context.portal",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

EXAMPLE_BOT = env.ASSETS / "examples" / "bot.py"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [env.ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "hosting.serving.static_files.HashedStorage"}}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("ca", "Català")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [env.ASSETS / "locale"]
TIME_ZONE = "UTC"  # Until the apps are ready: Django would want the zone among the system's own.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "core.logs.DiscreetFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
