import json

import pytest

SCRIPT = "weather-check/scripts/forecast.py"
HANGZHOU = {"name": "Hangzhou", "admin1": "Zhejiang", "country": "China", "latitude": 30.3, "longitude": 120.2}
PLACES = {
    ("Hangzhou", "en"): HANGZHOU,
    ("杭州", "zh"): {**HANGZHOU, "name": "杭州", "admin1": "浙江", "country": "中国"},
    ("北京", "zh"): {"name": "北京", "admin1": "重庆市", "country": "中国", "latitude": 30.7, "longitude": 108.7},
    ("北京市", "zh"): {
        "name": "北京市",
        "admin1": "北京市",
        "country": "中国",
        "latitude": 39.9,
        "longitude": 116.4,
        "population": 19_000_000,
    },
}
CURRENT = {"temperature_2m": 9.2, "weather_code": 61, "wind_speed_10m": 11.8}
DAILY = {
    "time": ["2026-03-04", "2026-03-05", "2026-03-06"],
    "weather_code": [61, 66, None],
    "temperature_2m_min": [6.1, -0.3, None],
    "temperature_2m_max": [10.8, 2.0, None],
    "precipitation_probability_max": [80, 95, None],
    "wind_speed_10m_max": [18.4, 25.0, None],
}


def search(query):
    place = PLACES.get((query["name"], query["language"]))
    return json.dumps({"results": [place]} if place else {"generationtime_ms": 0.4}).encode()


def weather(query):
    # Like the real service, send only the fields that were asked for.
    current = {key: CURRENT[key] for key in query["current"].split(",")}
    daily = {key: DAILY[key] for key in ["time", *query["daily"].split(",")]}
    return json.dumps({"current": current, "daily": daily}).encode()


@pytest.fixture
def forecast(run_script, server):
    server.serve("/v1/search", search, "application/json")
    server.serve("/v1/forecast", weather, "application/json")
    return lambda *arguments: run_script(SCRIPT, "--service", server.url, *arguments)


def test_reports_common_rare_and_missing_conditions(forecast, server):
    assert forecast("--city", "Hangzhou").output().splitlines() == [
        "Hangzhou, Zhejiang, China",
        "Now: light rain, 9 °C, wind 12 km/h",
        "Wed 2026-03-04: light rain, 6 to 11 °C, 80% chance of rain or snow, wind up to 18 km/h",
        "Thu 2026-03-05: weather code 66, 0 to 2 °C, 95% chance of rain or snow, wind up to 25 km/h",
        "Fri 2026-03-06: conditions unknown, ? to ? °C, ?% chance of rain or snow, wind up to ? km/h",
    ]
    query = server.requests[-1].query
    assert (query["latitude"], query["longitude"], query["timezone"]) == ("30.3", "120.2", "auto")


@pytest.mark.parametrize(
    ("city", "found"), [("杭州", "杭州, 浙江, 中国"), ("杭州市", "杭州, 浙江, 中国"), ("北京", "北京市, 中国")]
)
def test_finds_a_chinese_city_with_or_without_its_suffix(forecast, city, found):
    assert forecast("--city", city).output().splitlines()[0] == found


def test_options_reach_the_service(forecast, server):
    assert "°F" in forecast("--city", "Hangzhou", "--country", "cn", "--days", "7", "--fahrenheit").output()
    place, days = (request.query for request in server.requests)
    assert (place["countryCode"], days["forecast_days"], days["temperature_unit"]) == ("CN", "7", "fahrenheit")


@pytest.mark.parametrize("city", ["Will it rain in Hangzhou & Suzhou?", "杭州明天下雨吗"])
def test_a_sentence_is_no_place(forecast, city):
    assert f'No place called "{city}" was found; pass only the name' in forecast("--city", city).complaint()


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--city", " "),
        ("--days", "17"),
        ("--days", "x"),
        ("--country", "China"),
        ("--timeout", "0"),
        ("--service", "x"),
    ],
)
def test_bad_arguments_are_named_before_any_request(forecast, server, option, value):
    assert option in forecast("--city", "Hangzhou", option, value).complaint()
    assert not server.requests


def test_the_city_is_required(forecast):
    assert "--city" in forecast().complaint()


@pytest.mark.parametrize("path", ["/v1/search", "/v1/forecast"])
def test_an_http_error_is_named(forecast, server, path):
    server.serve(path, status=503)
    assert "HTTP 503" in forecast("--city", "Hangzhou").complaint()


@pytest.mark.parametrize("path", ["/v1/search", "/v1/forecast"])
@pytest.mark.parametrize("body", [b"<h1>Sign in to the Wi-Fi</h1>", b"[]", b'{"results": [{}]}'])
def test_an_unreadable_answer(forecast, server, path, body):
    server.serve(path, body)
    assert "could not be read" in forecast("--city", "Hangzhou").complaint()


@pytest.mark.parametrize("address", ["dead_url", "silent_url"])
def test_no_answer(run_script, request, address):
    outcome = run_script(SCRIPT, "--city", "Oslo", "--service", request.getfixturevalue(address), "--timeout", "0.3")
    assert "could not be reached" in outcome.complaint()
