"""The Compose file, checked by Compose and then run as plain processes behind the real proxy."""

import re
import ssl
import subprocess
from contextlib import ExitStack

import pytest
import yaml

from hosting.environment import ASSETS
from tests.battleship.matches import Duel
from tests.live import Live
from tests.needs import need
from tools.stack import BIN, Service, environment, eventually, free_port


def compose_config(**settings):
    command = [
        need("docker-compose"),
        "-f",
        ASSETS / "docker-compose.yml",
        "config",
    ]
    return subprocess.run(command, env=environment(**settings), capture_output=True, text=True)


def services_for(**settings):
    return yaml.safe_load(compose_config(POSTGRES_PASSWORD="secret", **settings).stdout)["services"]


def proxy_command(services):
    need("caddy")
    return [word.replace("/etc/caddy", str(ASSETS)) for word in services["proxy"]["command"]]


def test_a_port_that_is_not_published_stops_the_proxy_by_name():
    services = services_for(PORTAL_URL="https://localhost:8443/")
    env = environment(**services["proxy"]["environment"], PROXY_BIND="127.0.0.1")
    done = subprocess.run(
        proxy_command(services), env=env, capture_output=True, text=True, timeout=20
    )
    assert (done.returncode, "Put PORTAL_PORT=8443 in .env" in done.stderr) == (1, True)


def test_the_proxy_alone_is_on_a_network_with_ipv6():
    config = yaml.safe_load(compose_config(POSTGRES_PASSWORD="secret").stdout)
    [outside] = (name for name, network in config["networks"].items() if network.get("enable_ipv6"))
    assert [
        name
        for name, service in config["services"].items()
        if outside in service.get("networks", ())
    ] == ["proxy"]


def test_there_is_no_default_secret_and_everything_that_stays_up_is_watched():
    assert "Set POSTGRES_PASSWORD" in compose_config(POSTGRES_PASSWORD="").stderr
    services = services_for()
    assert services.pop("migrate")["restart"] == "no"
    assert set(services) == {"postgres", "redis", "web", "worker", "beat", "proxy"}
    assert all(
        service["restart"] == "unless-stopped" and service["healthcheck"]
        for service in services.values()
    )
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert re.search(r"^USER portal$", (ASSETS / "Dockerfile").read_text(), re.M)


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_its_commands_and_proxy_serve_a_match(scheme, postgres, redis, tmp_path):
    proxy_port, web_port = free_port(), free_port()
    address = f"{scheme}://localhost:{proxy_port}"
    services = services_for(PORTAL_URL=f" {address.upper()}/", PORTAL_PORT=proxy_port)
    assert f"{proxy_port}" in str(services["proxy"]["ports"])
    here = {
        "DATABASE_URL": postgres.create(f"compose_{scheme}"),
        "REDIS_URL": redis.url,
        "PORTAL_DATA_DIR": tmp_path / "data",
    }
    env = environment(**services["web"]["environment"] | here)

    def on_loopback(command):
        swaps = {"8000": str(web_port), "0.0.0.0": "127.0.0.1", "//web:": "//127.0.0.1:"}
        words = [re.sub("|".join(swaps), lambda found: swaps[found[0]], word) for word in command]
        return [BIN / words[0], *words[1:]]

    proxy_env = environment(
        **services["proxy"]["environment"],
        PROXY_BIND="127.0.0.1",
        PROXY_HTTP_PORT=free_port(),
        STATIC_FOLDER=tmp_path / "data/static",
        WEB_HOST="127.0.0.1",
        WEB_PORT=web_port,
        XDG_DATA_HOME=tmp_path,
        XDG_CONFIG_HOME=tmp_path,
    )
    with ExitStack() as running:
        subprocess.run(
            on_loopback(services["migrate"]["command"]), env=env, check=True, capture_output=True
        )
        for name, port in [("worker", None), ("beat", None), ("web", web_port)]:
            running.enter_context(
                Service(on_loopback(services[name]["command"]), port=port, env=env)
            )
        proxy = running.enter_context(
            Service(proxy_command(services), port=proxy_port, env=proxy_env)
        )
        tls = None
        if scheme == "https":
            eventually(lambda: "certificate obtained successfully" in proxy.log)
            tls = ssl.create_default_context(
                cafile=tmp_path / "caddy/pki/authorities/local/root.crt"
            )
        live = running.enter_context(Live(proxy, address, tls))

        eventually(live.is_swept, 60)
        for name in ("web", "worker", "beat"):
            subprocess.run(
                on_loopback(services[name]["healthcheck"]["test"][1:]),
                env=env,
                check=True,
                capture_output=True,
            )
        page = live.visitor().get("/accounts/login/")
        assert (
            ("strict-transport-security" in page.headers)
            == ("Secure" in page.headers["set-cookie"])
            == bool(tls)
        )
        style = live.visitor().get(re.search(r"/static/\S+\.css", page.text)[0])
        assert (style.headers["server"], "immutable" in style.headers["cache-control"]) == (
            "Caddy",
            True,
        )
        missing = live.visitor().get("/static/portal/base.0123456789ab.css")
        assert (missing.status_code, missing.headers.get("cache-control")) == (404, None)
        assert Duel.seat(live, mode="alternative").start().finish()["ending"] == "sunk"
