import mimetypes
import re
import shutil

import httpx
import pytest
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Text

from tests.servers import serving, without_engine
from tilefold import TilefoldError
from tilefold.server.catalogues import read_catalogues
from tilefold.server.hosts import Address
from tilefold.server.language_files import plain_choice
from tilefold.server.site import WEB, build_site

SITE = build_site()


@pytest.fixture(scope="module")
def client():
    with serving(without_engine(SITE)) as url, httpx.Client(base_url=url) as client:
        yield client


def test_modules_are_javascript_whatever_the_system_says(monkeypatch, client):
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    response = client.get(f"/v/{SITE.release}/main.js")
    assert response.headers["Content-Type"].startswith("text/javascript")
    assert response.headers["Content-Encoding"] == "gzip"
    assert "immutable" in response.headers["Cache-Control"]


def test_the_page_has_a_strict_policy_and_no_blank_left(client):
    response = client.get("/?seed=1")
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "{{" not in response.text


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:20480", "127.0.0.2:1", "[::1]:20480"])
def test_loopback_names_are_answered(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host",
    ["game.example", "localhost.example", "127.0.0.1.example", "", "a" * 3000 + ".localhost"],
    ids=range(5),
)
def test_other_names_are_not(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 400


def test_a_public_address_that_no_link_could_carry_is_refused():
    for rest in ("[:]/", "[127.0.0.1]/", "localhost/\udcff", "localhost/" + "a" * 3000):
        with pytest.raises(TilefoldError, match="--public-url takes"):
            Address(public_url=f"http://{rest}")
    assert Address(public_url="http://[::1]:80/游戏").for_friends("") == "http://[::1]:80/游戏/"


def test_only_the_site_is_served(client):
    for path in ("/v/old/main.js", "/%2e%2e/server/site.py", "/api/nothing"):
        assert client.get(path).status_code == 404


def test_no_style_around_the_board_searches_all_its_descendants():
    """Such a rule restyles the page for every new tile."""
    styles = "".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.css"))
    anchored = re.findall(r"(?<![\w-])(?:body|main|play|with-power-ups):has\((.)", styles)
    assert set(anchored) == {">"}


def test_minifying_changes_no_word_string_or_pattern():
    """rjsmin does not parse: it misreads a template inside a template, for one."""

    def words(script):
        # The build changes where an import points.
        script = re.sub(r'"(?:~/|\.+/)[^"]*?([\w-]+\.js)"', r'"\1"', script)
        tokens = JavascriptLexer().get_tokens(script)
        return [text for kind, text in tokens if kind not in Comment and kind not in Text and text]

    for name, content in SITE.files.items():
        if name.startswith("v/") and name.endswith(".js") and "/messages/" not in name:
            source = (WEB / name.split("/", 2)[2]).read_text(encoding="utf-8")
            assert "".join(words(content.decode())) == "".join(words(source)), name


@pytest.mark.parametrize("language", read_catalogues(WEB))
def test_the_first_visit_downloads_at_most_45_kb(client, language):
    def sent(path):
        response = client.get(path)
        headers = sum(len(name) + len(value) + 4 for name, value in response.headers.raw)
        return headers + response.raise_for_status().num_bytes_downloaded

    # As from a static host, which is the heavier way: the words are a file of their own.
    words = f"/v/{SITE.release}/messages/{language}/first.js"
    assert sent("/") + sent(words) <= (44_400 if language == "en" else 45_000)


def test_the_page_brings_its_words_only_where_the_language_is_plain(client):
    def sent(preferred):
        response = client.get("/", headers={"Accept-Language": preferred})
        assert "Accept-Language" in response.headers["Vary"]
        return re.findall(r'id="words">{"language":"(.*?)"', response.text)

    preferences = ("en-GB,zh;q=0.5", "ZH-cn;q=1", "tlh,en", ";,")
    assert [sent(it) for it in preferences] == [["en"], ["zh-CN"], [], []]
    assert plain_choice("zh-HK", ["zh-CN", "zh-TW"]) is None


def test_a_link_preview_has_a_title_and_a_picture():
    site = build_site(home="https://example.org/a&b/")
    tags = dict(
        re.findall(r'property="og:(\w+)" content="(.*?)"', site.files["index.html"].decode())
    )
    assert (tags["title"], "2048" in tags["description"]) == ("Tilefold 2048", True)
    assert tags["image"].removeprefix("https://example.org/a&amp;b/") in site.files


def test_any_changed_file_makes_a_new_release(tmp_path):
    web = shutil.copytree(WEB, tmp_path / "web")
    assert build_site(web).release == SITE.release
    with (web / "css/looks.css").open("a") as file:
        file.write("\n")
    assert build_site(web).release != SITE.release
