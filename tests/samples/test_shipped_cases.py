import json
import sys

from tests.samples.test_weather_check import search, weather


def test_every_sample_with_a_script_ships_cases_that_pass(command, samples, server, monkeypatch):
    server.serve("/v1/search", search, "application/json")
    server.serve("/v1/forecast", weather, "application/json")
    server.serve("/", b"<title>Example Domain</title>")
    monkeypatch.setenv("OPEN_METEO_URL", server.url)
    # As its proxy, the loopback server answers for example.com, and nothing can leave the machine.
    for name, value in {
        "http_proxy": server.url,
        "HTTP_PROXY": server.url,
        "https_proxy": server.url,
        "HTTPS_PROXY": server.url,
        "no_proxy": "127.0.0.1",
        "NO_PROXY": "127.0.0.1",
    }.items():
        monkeypatch.setenv(name, value)
    result = command("test", samples, "--python", sys.executable, "--env", "OPEN_METEO_URL", "--format", "json")
    cases = {
        skill["name"]: [test for test in skill["tests"] if test["kind"] == "case"]
        for skill in json.loads(result.stdout)["skills"]
    }
    assert {name for name, own in cases.items() if own} == {
        script.parents[1].name for script in samples.glob("*/scripts/*.py")
    }
    assert [case for own in cases.values() for case in own if case["status"] != "passed"] == []
