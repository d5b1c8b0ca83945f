"""The ways to run a notebook page: Binder, Colab and a JupyterHub, besides the downloads."""

import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from book._edition.settings import NO
from genlib._delivery.install import pip_line

from . import downloads
from .edition import files_of, where_set

# What Jupyter Book fills in when _config.yml has no address at all.
PLACEHOLDER = "https://github.com/executablebooks/jupyter-book"
# The web and clone forms of an address. A user name or token in it is dropped, never published.
ADDRESS = re.compile(
    r"(?:(?P<scheme>https?)://(?:[^/]*@)?(?P<site>[\w.-]+(?::\d+)?)/"
    r"|(?:ssh://)?git@(?P<ssh>[\w.-]+)(?::\d+/|[:/]))"
    r"(?P<path>[\w.~/-]+?)(?:\.git)?/?"
)


@dataclass(frozen=True)
class Repository:
    scheme: str
    host: str
    path: str
    branch: str

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.host}/{self.path}"


@dataclass(frozen=True)
class Route:
    name: str
    url: str
    note: str
    command: str = ""


def find_repository(
    options: Mapping[str, Any],
    environ: Mapping[str, str],
    name: str = "repository.url in _config.yml",
) -> Repository | None:
    """The repository that the settings name, or else the one that the service is building."""
    address, branch = options.get("repository_url"), None
    if address and address.lower() in NO:
        return None
    if not address or address == PLACEHOLDER:
        if "GITHUB_REPOSITORY" in environ:
            server = environ.get("GITHUB_SERVER_URL", "https://github.com")
            address = f"{server}/{environ['GITHUB_REPOSITORY']}"
            branch = environ.get("GITHUB_BASE_REF") or environ.get("GITHUB_REF_NAME")
        elif "CI_PROJECT_URL" in environ:
            address, branch = environ["CI_PROJECT_URL"], environ.get("CI_COMMIT_REF_NAME")
        elif "READTHEDOCS_GIT_CLONE_URL" in environ:
            address = environ["READTHEDOCS_GIT_CLONE_URL"]
            if environ.get("READTHEDOCS_VERSION_TYPE") != "external":  # a pull request's number
                branch = environ.get("READTHEDOCS_GIT_IDENTIFIER")
        else:
            return None
    found = ADDRESS.fullmatch(address.strip())
    if not found or (found["site"] == "github.com" and found["path"].count("/") != 1):
        raise ConfigError(
            f"The repository's address is {address!r}, but the launch buttons need one like "
            f"https://github.com/owner/name. Correct {name}, or empty it."
        )
    branch = str(branch or options.get("repository_branch") or "main")
    return Repository(
        found["scheme"] or "https", found["site"] or found["ssh"], found["path"], branch
    )


def routes(
    repository: Repository, services: Mapping[str, Any], notebook: str, site: str | None = None
) -> list[Route]:
    """A link for each service that can open ``notebook``, a path within the repository."""
    found = []
    ref = quote(repository.branch, safe="")
    if binder := services.get("binderhub_url"):
        spec = {
            "github.com": f"gh/{repository.path}",
            "gitlab.com": f"gl/{quote(repository.path, safe='')}",
        }.get(repository.host, f"git/{quote(repository.url, safe='')}")
        query = urlencode({"urlpath": f"lab/tree/{notebook}"})
        url = f"{binder.rstrip('/')}/v2/{spec}/{ref}?{query}"
        found.append(Route("Binder", url, "Needs no account. Download your work before you leave."))
    if (colab := services.get("colab_url")) and repository.host == "github.com":
        url = f"{colab.rstrip('/')}/github/{repository.path}/blob/{ref}/{quote(notebook)}"
        # Colab has just opened the notebook from this repository, so that will do without a site.
        source = shlex.quote(f"git+{repository.url}@{repository.branch}")
        install = pip_line(site) if site else f"%pip install {source}"
        found.append(Route("Colab", url, "First run this in a new cell, to get genlib:", install))
    if hub := services.get("jupyterhub_url"):
        folder = repository.path.rpartition("/")[2]
        query = urlencode(
            {
                "repo": repository.url,
                "branch": repository.branch,
                "urlpath": f"lab/tree/{folder}/{notebook}",
            }
        )
        url = f"{hub.rstrip('/')}/hub/user-redirect/git-pull?{query}"
        found.append(Route("JupyterHub", url, "Your course's server, which keeps your work."))
    return found


def take_settings(app: Sphinx, config: Config) -> None:
    """Jupyter Book hands its settings to the theme as options, which this theme has no use for."""
    options, config.html_theme_options = config.html_theme_options, {}
    name = where_set(app, "repository", "repository.url")
    config.launch_repository = find_repository(options, os.environ, name)
    config.launch_services = options.get("launch_buttons") or {}


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    repository = context["repository"] = app.config.launch_repository
    if repository and (notebook := context.get("notebook")):
        services, site = app.config.launch_services, app.config.site_address
        if files_of(app, page):  # Colab would fetch the notebook without them
            services = {**services, "colab_url": ""}
        context["routes"] = routes(repository, services, notebook, site)


def connect(app: Sphinx) -> None:
    downloads.connect(app)  # first, since it names the page's notebook
    app.connect("config-inited", take_settings)
    app.connect("html-page-context", add_to_page)
