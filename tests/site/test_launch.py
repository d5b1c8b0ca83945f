"""The launch links. Their forms are those that each service documents."""

from urllib.parse import parse_qs, urlsplit

import pytest
from sphinx.errors import ConfigError

from book._ext.downloads import find_site
from book._ext.launch import PLACEHOLDER, find_repository, routes

SERVICES = {
    "binderhub_url": "https://mybinder.org",
    "colab_url": "https://colab.research.google.com",
    "jupyterhub_url": "https://hub.example.edu/",
}
GITHUB = {"GITHUB_REPOSITORY": "course/fork", "GITHUB_REF_NAME": "spring"}


def links(address, site=None):
    repository = find_repository({"repository_url": address}, {})
    return {route.name: route for route in routes(repository, SERVICES, "book/a.ipynb", site)}


@pytest.mark.parametrize("address", ["", None, PLACEHOLDER])
def test_no_address_is_invented(address):
    assert find_repository({"repository_url": address}, {}) is None


@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/course/book",
        " https://github.com/course/book/ ",
        "https://github.com/course/book.git",
        "git@github.com:course/book.git",
        "ssh://git@github.com/course/book.git",
        "https://name:token@github.com/course/book.git",
    ],
)
def test_every_form_of_an_address_gives_the_same_one(address):
    assert find_repository({"repository_url": address}, {}).url == "https://github.com/course/book"


@pytest.mark.parametrize(
    "address", ["course/book", "https://github.com/course/book/tree/main", 'https://a.b/"><i>']
)
def test_a_wrong_address_names_the_setting(address):
    with pytest.raises(ConfigError, match=r"repository\.url in _config\.yml"):
        find_repository({"repository_url": address}, {})


@pytest.mark.parametrize(
    ("environ", "url"),
    [
        (GITHUB, "https://github.com/course/fork"),
        (
            {"CI_PROJECT_URL": "https://git.example.edu/a/b/c", "CI_COMMIT_REF_NAME": "spring"},
            "https://git.example.edu/a/b/c",
        ),
        (
            {
                "READTHEDOCS_GIT_CLONE_URL": "git@gitlab.com:a/b.git",
                "READTHEDOCS_GIT_IDENTIFIER": "spring",
            },
            "https://gitlab.com/a/b",
        ),
    ],
)
def test_a_fork_launches_itself(environ, url):
    repository = find_repository({"repository_url": "", "repository_branch": "main"}, environ)
    assert (repository.url, repository.branch) == (url, "spring")


def test_the_setting_beats_the_service():
    options = {"repository_url": "https://github.com/a/b", "repository_branch": 2027}
    repository = find_repository(options, GITHUB)
    assert (repository.path, repository.branch) == ("a/b", "2027")


def test_github_has_all_three_routes():
    binder, colab, hub = links("https://github.com/a/b").values()
    assert binder.url == "https://mybinder.org/v2/gh/a/b/main?urlpath=lab%2Ftree%2Fbook%2Fa.ipynb"
    assert colab.url == "https://colab.research.google.com/github/a/b/blob/main/book/a.ipynb"
    assert colab.command == "%pip install git+https://github.com/a/b@main"
    assert hub.url.startswith("https://hub.example.edu/hub/user-redirect/git-pull?")
    assert parse_qs(urlsplit(hub.url).query) == {
        "repo": ["https://github.com/a/b"],
        "branch": ["main"],
        "urlpath": ["lab/tree/b/book/a.ipynb"],
    }


@pytest.mark.parametrize(
    ("address", "spec"),
    [
        ("https://gitlab.com/a/b", "gl/a%2Fb"),
        ("https://git.example.edu/a/b", "git/https%3A%2F%2Fgit.example.edu%2Fa%2Fb"),
    ],
)
def test_other_hosts_have_binder_but_not_colab(address, spec):
    found = links(address)
    assert list(found) == ["Binder", "JupyterHub"]
    assert found["Binder"].url.startswith(f"https://mybinder.org/v2/{spec}/main?")


def test_colab_gets_genlib_from_the_site_where_its_address_is_known():
    command = links("https://github.com/a/b", "https://a.example/b/")["Colab"].command
    assert command == (
        "%pip install -q --no-cache-dir -f https://a.example/b/install/index.html"
        " -r https://a.example/b/install/requirements.txt"
    )


@pytest.mark.parametrize(
    ("setting", "environ", "site"),
    [
        ("", GITHUB | {"CI_PAGES_URL": ""}, None),
        (" https://example.edu ", {}, "https://example.edu/"),
        ("http://example.edu:8080/~me/a%20b//", {}, "http://example.edu:8080/~me/a%20b/"),
        ("https://example.edu/$(a);b", {}, "https://example.edu/%24%28a%29%3Bb/"),
        ("", {"CI_PAGES_URL": "https://a.gitlab.io/b"}, "https://a.gitlab.io/b/"),
        (None, {"READTHEDOCS_CANONICAL_URL": "https://a.io/en/1/"}, "https://a.io/en/1/"),
        ("https://example.edu", {"CI_PAGES_URL": "https://a.gitlab.io"}, "https://example.edu/"),
    ],
)
def test_the_sites_address_is_the_setting_or_else_the_services(setting, environ, site):
    assert find_site(setting, environ) == site


@pytest.mark.parametrize(
    "address",
    [
        "example.edu/book",
        "/book/",
        "file:///book/",
        "https://",
        "https://example.edu/my book",
        "https://example.edu/book/index.html",
        "https://example.edu/book?page=1",
        "https://name:word@example.edu/",
        2027,
    ],
)
def test_a_wrong_address_for_the_site_names_the_setting(address):
    with pytest.raises(ConfigError, match=r"^html\.baseurl in _config\.yml"):
        find_site(address, {})
    with pytest.raises(ConfigError, match=r"^CI_PAGES_URL.*html\.baseurl in _config\.yml"):
        find_site("", {"CI_PAGES_URL": str(address)})
