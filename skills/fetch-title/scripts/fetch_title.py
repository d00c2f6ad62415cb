#!/usr/bin/env python3
# /// script
# requires-python = ">=3.9"
# dependencies = ["beautifulsoup4>=4.12,<5", "requests>=2.32,<3"]
# ///
"""Print the title of a web page."""

from __future__ import annotations

import argparse
import re
import sys
import warnings
from email.message import Message
from typing import NoReturn

try:
    import requests
    from bs4 import BeautifulSoup
except ModuleNotFoundError as error:
    sys.exit(f"The package {error.name} is missing; install it with: python3 -m pip install requests beautifulsoup4")

HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; fetch-title/1.0)", "Accept": "text/html,*/*;q=0.5"}
HTML_TYPES = {"text/html", "application/xhtml+xml"}
# A title comes early, so the rest of a huge page is never downloaded.
MAX_BYTES = 1_000_000


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # An agent acts on one sentence more reliably than on a page of usage.
        self.exit(2, f"Bad arguments: {message}.\n")


def web_address(text: str) -> str:
    """Return the one address in the text, since agents sometimes pass the user's whole sentence."""
    text = text.strip()
    found = re.findall(r'https?://[^\s<>"“”，。；！？、（）]+', text, re.IGNORECASE)
    if found == [text]:
        return text
    if len(found) == 1:
        address = found[0].rstrip(".,;:!?'")
        return address.removesuffix(")") if address.count(")") > address.count("(") else address
    if re.fullmatch(r"[a-zA-Z0-9-]+(\.[a-zA-Z0-9-]+)+(:\d+)?([/?#]\S*)?", text):
        return f"https://{text}"
    raise argparse.ArgumentTypeError("pass exactly one web address, such as https://example.com")


def download(url: str, timeout: float) -> tuple[bytes, str | None]:
    """Return the start of the page, and the charset that its header names, if any."""
    with requests.get(url, headers=HEADERS, timeout=timeout, stream=True) as response:
        if not response.ok:
            sys.exit(f"{url} answered with HTTP {response.status_code}.")
        # Not response.encoding: that claims Latin-1 when the header is silent, which would overrule the meta tag.
        header = Message()
        header["Content-Type"] = response.headers.get("Content-Type", "text/html")
        if header.get_content_type() not in HTML_TYPES:
            sys.exit(f"{url} is not a web page but {header.get_content_type()}, so it has no title.")
        page = b""
        for chunk in response.iter_content(65_536):
            page += chunk
            if len(page) >= MAX_BYTES:
                # End at a tag, so that no character is cut in half.
                page = page.rpartition(b"<")[0]
                break
        return page, header.get_content_charset()


def find_title(page: bytes, charset: str | None) -> str:
    # Beautiful Soup's advice on odd markup is meant for programmers, and would bury our one sentence.
    warnings.simplefilter("ignore", UserWarning)
    soup = BeautifulSoup(page, "html.parser", from_encoding=charset)
    # An inline picture can have a title of its own.
    titles = (tag.get_text() for tag in soup.find_all("title") if not tag.find_parent("svg"))
    return " ".join(next(titles, "").split())


def main() -> None:
    # On Windows a pipe defaults to a code page that may lack the title's characters.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8")
    parser = Parser(description=__doc__)
    parser.add_argument("--url", required=True, type=web_address, help="the page's address")
    parser.add_argument("--timeout", type=float, default=10, help="seconds to wait for the site (default: 10)")
    args = parser.parse_args()
    if not 0 < args.timeout <= 600:
        parser.error("--timeout must be above 0 and at most 600")

    try:
        page, charset = download(args.url, args.timeout)
    except requests.exceptions.SSLError:
        sys.exit(f"No secure connection to {args.url} could be made; its certificate may be at fault.")
    except requests.TooManyRedirects:
        sys.exit(f"{args.url} redirects without end, so it has no page to read.")
    except ValueError:
        sys.exit(f"{args.url} is not a valid web address, or redirects to an invalid one.")
    except requests.RequestException:
        sys.exit(f"No answer came from {args.url}; check the address and the network.")

    title = find_title(page, charset) if page else ""
    if not title:
        sys.exit(f"The page at {args.url} has no title.")
    print(title)


if __name__ == "__main__":
    main()
