#!/bin/sh
# Starts Caddy under Compose, with PORTAL_URL as the portal itself reads it.
# Caddy would take a slash at the end for a path, and serve that path alone.
set -eu
PORTAL_URL=$(printf %s "$PORTAL_URL" | tr -d '[:space:]' | tr A-Z a-z | sed 's|/*$||')

case $PORTAL_URL in
*://*:*[0-9]) port=${PORTAL_URL##*:} ;;
https://*) port=443 ;;
*) port=80 ;;
esac
if [ "$port" != 80 ] && [ "$port" != "$PORTAL_PORT" ]; then
	echo "PORTAL_URL uses port $port, which is not published. Put PORTAL_PORT=$port in .env." >&2
	exit 1
fi

export PORTAL_URL
exec caddy run --config "$(dirname "$0")/Caddyfile" --adapter caddyfile
