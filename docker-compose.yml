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
    PORTAL_PROXY_COUNT: "1"
    # Left empty, the key is generated once and kept in the data volume.
    PORTAL_SECRET_KEY: ${PORTAL_SECRET_KEY:-}
    PORTAL_NAME: ${PORTAL_NAME:-}
    PORTAL_SIGNUP_CODE: ${PORTAL_SIGNUP_CODE:-}
    PORTAL_MODERATOR_2FA: ${PORTAL_MODERATOR_2FA:-}
    PORTAL_METRICS_TOKEN: ${PORTAL_METRICS_TOKEN:-}
    PORTAL_HSTS_DAYS: ${PORTAL_HSTS_DAYS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    PORTAL_MAIL_FROM: ${PORTAL_MAIL_FROM:-}
  volumes:
    - data:/data
    - static:/data/static
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    command: ["postgres", "-c", "max_connections=200"]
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

  migrate:
    <<: *portal
    restart: "no"
    command: ["portal", "migrate", "--no-input"]
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *portal
    command: ["portal", "serve", "--host", "0.0.0.0", "--port", "8000", "--no-migrate"]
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
