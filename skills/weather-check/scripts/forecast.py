#!/usr/bin/env python3
"""Print the current weather and the daily forecast for a place, from Open-Meteo."""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
from datetime import date
from http.client import HTTPException
from typing import Any, NoReturn
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

GEOCODING_SERVICE = "https://geocoding-api.open-meteo.com"
FORECAST_SERVICE = "https://api.open-meteo.com"

# The rarer codes need advice as well as a name, so they are in references/codes.md.
CONDITIONS = {
    0: "clear",
    1: "mostly clear",
    2: "partly cloudy",
    3: "overcast",
    45: "fog",
    51: "light drizzle",
    53: "drizzle",
    55: "heavy drizzle",
    61: "light rain",
    63: "rain",
    65: "heavy rain",
    71: "light snow",
    73: "snow",
    75: "heavy snow",
    80: "light showers",
    81: "showers",
    95: "thunderstorm",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # An agent acts on one sentence more reliably than on a page of usage.
        self.exit(2, f"Bad arguments: {message}.\n")


def parse_arguments() -> argparse.Namespace:
    parser = Parser(description=__doc__)
    parser.add_argument("--city", required=True, type=str.strip, help="the place's name, such as Lisbon or 杭州")
    parser.add_argument("--country", type=str.upper, help="a two-letter code, to choose among places of one name")
    parser.add_argument("--days", type=int, default=3, help="days from today, 1 to 16 (default: 3)")
    parser.add_argument("--fahrenheit", action="store_true", help="give temperatures in Fahrenheit")
    parser.add_argument(
        "--service",
        default=os.environ.get("OPEN_METEO_URL"),
        help="the address of a server to ask in place of Open-Meteo's two",
    )
    parser.add_argument("--timeout", type=float, default=10, help="seconds to wait for the service (default: 10)")
    args = parser.parse_args()
    if not args.city:
        parser.error("--city needs the name of a place")
    if args.country and not re.fullmatch("[A-Z]{2}", args.country):
        parser.error("--country needs a two-letter code, such as US")
    if not 1 <= args.days <= 16:
        parser.error("--days must be from 1 to 16")
    if args.service and not args.service.startswith(("http://", "https://")):
        parser.error("--service must start with http:// or https://")
    if not 0 < args.timeout <= 600:
        parser.error("--timeout must be above 0 and at most 600")
    return args


def ask(service: str, endpoint: str, query: dict[str, Any], timeout: float) -> Any:
    try:
        with urlopen(f"{service.rstrip('/')}/v1/{endpoint}?{urlencode(query)}", timeout=timeout) as response:
            return json.load(response)
    except HTTPError as error:
        sys.exit(f"The weather service answered with HTTP {error.code}; try again later.")
    except (OSError, HTTPException) as error:
        sys.exit(f"The weather service could not be reached ({getattr(error, 'reason', error)}); try again later.")


def find_place(args: argparse.Namespace) -> dict[str, Any]:
    # A Chinese name is found only in the Chinese index.
    chinese = re.search(r"[\u4e00-\u9fff]", args.city)
    query = {"count": 1, "language": "zh" if chinese else "en"}
    if args.country:
        query["countryCode"] = args.country

    # Cities are listed with or without 市, and 北京 alone can match a village, so try both and take the larger.
    stem = args.city.removesuffix("市")
    places = []
    for name in [stem, f"{stem}市"] if chinese else [args.city]:
        answer = ask(args.service or GEOCODING_SERVICE, "search", {**query, "name": name}, args.timeout)
        places += answer.get("results", [])
    if not places:
        sys.exit(f'No place called "{args.city}" was found; pass only the name of a town or city.')
    return max(places, key=lambda place: place.get("population", 0))


def fetch_forecast(place: dict[str, Any], args: argparse.Namespace) -> Any:
    query = {
        "latitude": place["latitude"],
        "longitude": place["longitude"],
        "current": "temperature_2m,weather_code,wind_speed_10m",
        "daily": "weather_code,temperature_2m_min,temperature_2m_max,precipitation_probability_max,wind_speed_10m_max",
        "temperature_unit": "fahrenheit" if args.fahrenheit else "celsius",
        "forecast_days": args.days,
        "timezone": "auto",  # So that "today" is the place's own day.
    }
    return ask(args.service or FORECAST_SERVICE, "forecast", query, args.timeout)


def figure(value: float | None) -> str:
    # The service sends null where its models have no value, mostly on the last days.
    return "?" if value is None else str(round(value))


def conditions(code: int | None) -> str:
    return "conditions unknown" if code is None else CONDITIONS.get(code, f"weather code {code}")


def describe(place: dict[str, Any], forecast: dict[str, Any], unit: str) -> str:
    now, daily = forecast["current"], forecast["daily"]
    # A city is often its own region, and need not be named twice.
    names = dict.fromkeys(place[key] for key in ("name", "admin1", "country") if place.get(key))
    lines = [
        ", ".join(names),
        f"Now: {conditions(now['weather_code'])}, {figure(now['temperature_2m'])} {unit}, "
        f"wind {figure(now['wind_speed_10m'])} km/h",
    ]
    for index, when in enumerate(daily["time"]):
        day = {key: values[index] for key, values in daily.items()}
        lines.append(
            f"{date.fromisoformat(when):%a} {when}: {conditions(day['weather_code'])}, "
            f"{figure(day['temperature_2m_min'])} to {figure(day['temperature_2m_max'])} {unit}, "
            f"{figure(day['precipitation_probability_max'])}% chance of rain or snow, "
            f"wind up to {figure(day['wind_speed_10m_max'])} km/h"
        )
    return "\n".join(lines)


def main() -> None:
    # On Windows a pipe defaults to a code page that may lack the place's characters.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8")
    args = parse_arguments()
    try:
        place = find_place(args)
        report = describe(place, fetch_forecast(place, args), "°F" if args.fahrenheit else "°C")
    except (ValueError, LookupError, TypeError, AttributeError):
        sys.exit("The weather service sent an answer that could not be read; try again later.")
    print(report)


if __name__ == "__main__":
    main()
