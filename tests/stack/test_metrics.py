"""`/metrics` gives the whole portal's figures from any of its servers."""

import signal

from prometheus_client.parser import text_string_to_metric_families

from tests.battleship.matches import Duel
from tests.stack.processes import METRICS_TOKEN
from tools.stack import eventually


def scrape(cluster, url):
    answer = cluster.visitor().get(
        f"{url}/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}", "Host": "web:8000"}
    )
    return {
        " ".join([sample.name.removeprefix("portal_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(answer.text)
        for sample in family.samples
    }


def test_either_server_counts_what_both_did_and_a_dead_ones_counts_stay(stack, cluster):
    duel = Duel.seat(cluster, urls=stack.urls).start()
    for _ in range(4):
        duel.fire()
    for wire in duel.wires:
        wire.refused("fire", cell="Z9")
    duel.players[0].post("/matches/quick/")
    counted = {
        "matches_in_play": 1,
        "shot_seconds_count": 4,
        "shot_seconds_bucket +Inf": 4,
        "refusals_total bad_cell": 2,
        "refusals_total already_in_match": 1,
    }

    def shows(url, **gauges):
        return (counted | gauges).items() <= scrape(cluster, url).items()

    for url in stack.urls:
        eventually(lambda: shows(url, servers=2, sockets=2))  # noqa: B023
    figures = scrape(cluster, stack.one.url)
    assert figures["shot_seconds_sum"] > 0
    assert "sweep_age_seconds" in figures
    stack.two.stop(signal.SIGKILL)
    eventually(lambda: shows(stack.one.url, servers=1, sockets=1))
