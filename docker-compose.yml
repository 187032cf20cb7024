# The portal in production. docs/production.md says what goes in .env.
x-portal: &portal
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://portal@postgres/portal
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis/0
    PORTAL_URL: ${PORTAL_URL:-http://localhost}
    PORTAL_PROXY_COUNT: ${PORTAL_PROXY_COUNT:-1}
    # The rest of docs/settings.md. Empty is the same as unset, which leaves the choice to the owner.
    PORTAL_SECRET_KEY: ${PORTAL_SECRET_KEY:-}
    PORTAL_HSTS_DAYS: ${PORTAL_HSTS_DAYS:-}
    PORTAL_NAME: ${PORTAL_NAME:-}
    PORTAL_TIME_ZONE: ${PORTAL_TIME_ZONE:-}
    PORTAL_SIGNUP_CODE: ${PORTAL_SIGNUP_CODE:-}
    PORTAL_GUESTS: ${PORTAL_GUESTS:-}
    PORTAL_CHAT: ${PORTAL_CHAT:-}
    PORTAL_MODERATOR_2FA: ${PORTAL_MODERATOR_2FA:-}
    PORTAL_OIDC_URL: ${PORTAL_OIDC_URL:-}
    PORTAL_OIDC_CLIENT_ID: ${PORTAL_OIDC_CLIENT_ID:-}
    PORTAL_OIDC_SECRET: ${PORTAL_OIDC_SECRET:-}
    PORTAL_OIDC_NAME: ${PORTAL_OIDC_NAME:-}
    PORTAL_OIDC_ADMITS: ${PORTAL_OIDC_ADMITS:-}
    PORTAL_GROUPS: ${PORTAL_GROUPS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    PORTAL_MAIL_FROM: ${PORTAL_MAIL_FROM:-}
    PORTAL_PUSH_HOSTS: ${PORTAL_PUSH_HOSTS:-}
    PORTAL_METRICS_TOKEN: ${PORTAL_METRICS_TOKEN:-}
    PORTAL_RATE_LIMITS: ${PORTAL_RATE_LIMITS:-}
    PORTAL_DATABASE_POOL: ${PORTAL_DATABASE_POOL:-}
    PORTAL_DEBUG: ${PORTAL_DEBUG:-}
  volumes:
    - data:/data
    - static:/data/static
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-dumps: &dumps
  image: &postgres postgres:15
  init: true
  stop_signal: SIGTERM
  entrypoint: ["bash", "/dumps.sh"]
  working_dir: /
  environment:
    PGDATA: /var/lib/postgresql/data
    PGHOST: postgres
    PGUSER: portal
    PGDATABASE: portal
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
  volumes:
    - ./dumps.sh:/dumps.sh:ro
    # Not a volume, which `docker compose down -v` would delete along with the database.
    - ./backups:/backups
    - data:/data:ro
    # To see how much room a restore has.
    - postgres:/var/lib/postgresql/data:ro

services:
  postgres:
    image: *postgres
    restart: unless-stopped
    command: ["postgres", "-c", "max_connections=600"]
    environment:
      POSTGRES_USER: portal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "portal"]
      interval: 5s
      retries: 12

  # It holds nothing that must last, so it saves nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

  # Only the portal's image knows what is to be migrated, and only PostgreSQL's can dump.
  plan:
    <<: *portal
    restart: "no"
    command: ["sh", "-c", "portal showmigrations --skip-checks > /data/migrations"]
    depends_on:
      postgres:
        condition: service_healthy

  dump-first:
    <<: *dumps
    command: ["before-migrating", "/data/migrations"]
    depends_on:
      plan:
        condition: service_completed_successfully

  migrate:
    <<: *portal
    restart: "no"
    command: ["portal", "migrate", "--no-input"]
    depends_on:
      dump-first:
        condition: service_completed_successfully

  dump-daily:
    <<: *dumps
    restart: unless-stopped
    command: ["every-day"]
    depends_on:
      migrate:
        condition: service_completed_successfully
    healthcheck:
      test: ["CMD", "sh", "-c", "find backups -name 'daily-*.dump' -mmin -1500 | grep -q ."]
      interval: 30s
      start_period: 10m

  # For `docker compose run`. It needs only PostgreSQL, so it works after a migration has failed.
  dumps:
    <<: *dumps
    profiles: [by-hand]
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *portal
    command: ["portal", "serve", "--host", "0.0.0.0", "--port", "8000", "--no-migrate"]
    volumes:
      - data:/data
      - static:/data/static
      # The settings page tells when the last dump was made. The servers can read only the names.
      - ./backups:/data/backups:ro
    deploy:
      replicas: ${WEB_SERVERS:-2}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"
      interval: 10s
      start_period: 30s

  worker:
    <<: *portal
    command: ["celery", "-A", "portal", "worker"]
    healthcheck:
      test: ["CMD", "celery", "-A", "portal", "inspect", "ping", "--timeout", "5"]
      interval: 60s
      start_period: 30s

  # Beat is well if the sweeps that it schedules are being done.
  beat:
    <<: *portal
    command: ["celery", "-A", "portal", "beat"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - >-
          from json import load; from urllib.request import urlopen;
          assert load(urlopen('http://web:8000/healthz'))['sweep_age_seconds'] < 30
      interval: 30s
      start_period: 60s

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: ["sh", "/etc/caddy/proxy.sh"]
    environment:
      PORTAL_URL: ${PORTAL_URL:-http://localhost}
      PORTAL_PORT: ${PORTAL_PORT:-443}
    ports:
      - "80:80"
      - "${PORTAL_PORT:-443}:${PORTAL_PORT:-443}"
    networks: [default, outside]
    volumes:
      - ./proxy.sh:/etc/caddy/proxy.sh:ro
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - static:/srv/static:ro
      - certificates:/data
    depends_on:
      web:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "sh", "-c", "nc -z 127.0.0.1 80 || nc -z 127.0.0.1 $$PORTAL_PORT"]
      interval: 10s

networks:
  # Without IPv6 here, Docker relays all IPv6 visitors from one address, and they share its limits.
  outside:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd6b:7e0c:51a4::/64

volumes:
  postgres:
  data:
  static:
  certificates:
