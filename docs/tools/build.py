"""Builds the manual of the checkout in the current folder, and fails if any link is broken."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

BUILD = Path("build")


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors: set[str | None] = set()
        self.links: list[tuple[str, str]] = []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.anchors.add(dict(attrs).get("id"))
        self.links += [(tag, value) for name, value in attrs if name in ("href", "src") and value]


def faults(site: Path) -> Iterator[str]:
    """Zensical checks the links in Markdown, but not those in HTML or in a docstring."""
    pages = {path.resolve(): Page(path) for path in site.rglob("*.html") if path.name != "404.html"}
    for path, page in pages.items():
        for tag, link in page.links:
            url = urlsplit(link)
            target = (path.parent / unquote(url.path or path.name)).resolve()
            if url.scheme or url.netloc:
                if tag != "a":
                    yield f"{path.name} would load {link} from the network"
            elif not target.exists():
                yield f"{path.name} links to {link}, which does not exist"
            elif url.fragment and target in pages and url.fragment not in pages[target].anchors:
                yield f"{path.name} links to {link}, which has no such anchor"


def build() -> int:
    """The pages are laid out as in the checkout, so that one link works here and on a forge."""
    shutil.rmtree(BUILD / "pages", ignore_errors=True)
    shutil.copytree("docs", BUILD / "pages/docs", ignore=shutil.ignore_patterns("tools"))
    for path in [*Path().glob("*.md"), *Path("docs/tools").glob("*.css")]:
        shutil.copy(path, BUILD / "pages")
    shutil.copy("docs/tools/zensical.toml", BUILD)
    zensical = [sys.executable, "-m", "zensical", "build", "--strict", "--clean"]
    # The reference imports the commands, and they must be this checkout's.
    search = os.pathsep.join(filter(None, [str(Path.cwd()), os.environ.get("PYTHONPATH")]))
    done = subprocess.run(zensical, cwd=BUILD, env=os.environ | {"PYTHONPATH": search}, check=False)
    if done.returncode:
        return done.returncode
    if found := sorted(set(faults(BUILD / "site"))):
        print(*found, sep="\n", file=sys.stderr)
        return 1
    print("The manual starts at build/site/index.html.")
    print("To search it too, serve it: python -m http.server --bind 127.0.0.1 -d build/site")
    return 0


if __name__ == "__main__":
    sys.exit(build())
