import gzip
from itertools import chain, repeat

import pytest

SCRIPT = "fetch-title/scripts/fetch_title.py"


@pytest.fixture
def fetch(run_script):
    return lambda url, *arguments: run_script(SCRIPT, "--url", url, *arguments)


def test_prints_the_title_on_one_line_and_says_who_asks(fetch, server):
    assert fetch(server.serve("/", b"<TITLE>\n  Fish &amp;\n  chips </TITLE>")).output() == "Fish & chips\n"
    assert "fetch-title" in server.requests[0].headers["User-Agent"]


@pytest.mark.parametrize(
    ("title", "encoding", "content_type", "meta"),
    [
        ("首页 · 堃", "gbk", "text/html; charset=GBK", ""),
        ("首页 · 堃", "gbk", "text/html", '<meta charset="gbk">'),
        ("新闻中心", "gbk", "text/html", '<meta http-equiv="Content-Type" content="text/html; charset=gb2312">'),
        ("新闻中心", "gbk", "text/html; charset=nonsense", '<meta charset="gbk">'),
        ("新闻中心", "utf-8", 'Text/HTML; charset="utf-8"', '<meta charset="gbk">'),
        ("新闻中心", "utf-8-sig", "text/html", ""),
        ("新闻中心", "utf-8", None, '<meta charset="utf-8">'),
        ("Café", "latin-1", "application/xhtml+xml; charset=iso-8859-1", ""),
    ],
)
def test_reads_the_declared_encoding(fetch, server, title, encoding, content_type, meta):
    page = f"<html><head>{meta}<title>{title}</title></head></html>".encode(encoding)
    assert fetch(server.serve("/", page, content_type)).output() == f"{title}\n"


def test_follows_a_redirect_to_a_compressed_page(fetch, server):
    server.serve("/new", gzip.compress(b"<title>Moved</title>"), **{"Content-Encoding": "gzip"})
    assert fetch(server.serve("/old", status=301, Location="/new")).output() == "Moved\n"


# One of the two paddings puts the cut in the middle of a character.
@pytest.mark.parametrize("padding", ["", " "])
def test_reads_only_the_start_of_an_endless_page(fetch, server, padding):
    start = f'<meta charset="gbk"><title>首页 · 堃</title><p>{padding}'.encode("gbk")
    url = server.serve("/", chain([start], repeat("长".encode("gbk") * 10_000)))
    assert fetch(url).output() == "首页 · 堃\n"


@pytest.mark.parametrize(
    ("sentence", "path"),
    [
        ("What is the title of {}?", "/page"),
        ("Name this link ({}), please.", "/page"),
        ("Look at {} for me", "/wiki/Mercury_(planet)"),
        ("请看{}，标题是什么？", "/wiki/杭州"),
        ("{}", "/wiki/Help!"),
    ],
)
def test_finds_the_address_in_a_sentence(fetch, server, sentence, path):
    assert fetch(sentence.format(server.serve(path, b"<title>Found</title>"))).output() == "Found\n"


@pytest.mark.parametrize("text", ["", "what is that page called?", "notes", "{0}/a or {0}/b"])
def test_needs_exactly_one_address(fetch, server, text):
    assert "exactly one web address" in fetch(text.format(server.url)).complaint()
    assert not server.requests


def test_a_bare_address_is_tried_over_https(fetch, dead_url):
    bare = dead_url.removeprefix("http://")
    assert f"No answer came from https://{bare};" in fetch(bare, "--timeout", "0.3").complaint()


@pytest.mark.parametrize(
    "page",
    [b"", b"index.html", b"<h1>Hello</h1>", b"<title> </title>", b"<svg><title>Icon</title></svg>"],
)
def test_no_title(fetch, server, page):
    assert "has no title" in fetch(server.serve("/", page)).complaint()


def test_not_a_web_page(fetch, server):
    assert "not a web page but application/pdf" in fetch(server.serve("/", b"%PDF-", "application/pdf")).complaint()


@pytest.mark.parametrize("status", [403, 404, 500])
def test_an_error_page_lends_no_title(fetch, server, status):
    assert f"HTTP {status}" in fetch(server.serve("/", b"<title>Oops</title>", status=status)).complaint()


def test_a_redirect_loop(fetch, server):
    assert "redirects without end" in fetch(server.serve("/", status=302, Location="/")).complaint()


def test_no_secure_connection(fetch, server):
    assert "No secure connection" in fetch(server.url.replace("http:", "https:")).complaint()


def test_an_invalid_address(fetch):
    assert "not a valid web address" in fetch("http://127.0.0.1:port/").complaint()


def test_a_site_that_never_answers(fetch, silent_url):
    assert "No answer" in fetch(silent_url, "--timeout", "0.3").complaint()


def test_a_bad_timeout(fetch, server):
    assert "--timeout" in fetch(server.url, "--timeout", "0").complaint()


def test_a_missing_package_comes_with_its_remedy(run_script, server):
    # -S hides the installed packages, and -E those on PYTHONPATH.
    outcome = run_script(SCRIPT, "--url", server.url, python_options=["-S", "-E"])
    assert "pip install requests beautifulsoup4" in outcome.complaint()
