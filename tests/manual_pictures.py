"""Holds each of the manual's pictures to the file of its name that the examples have just written.

An SVG is that file. A PNG is a view of a PDF or a web page, and keeps a digest of its source, so
only renewing it needs `pdftoppm` or `chromium`.
"""

import hashlib
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageOps
from PIL.PngImagePlugin import PngInfo


def is_fresh(picture):
    if picture.suffix == ".svg":
        return picture.read_text() == Path(picture.name).read_text()
    with Image.open(picture) as image:
        return image.info.get("source") == digest(source_of(picture))


def redraw(picture):
    if picture.suffix == ".svg":
        shutil.copyfile(picture.name, picture)
    elif not is_fresh(picture):
        source, info = source_of(picture), PngInfo()
        info.add_text("source", digest(source))
        view = side_by_side(source) if source.suffix == ".pdf" else screenshot(source)
        view.convert("RGB").quantize(64).save(picture, pnginfo=info, optimize=True)


def source_of(picture):
    (source,) = Path().glob(f"{picture.stem}.*")
    return source


def digest(source):
    """Of what shows: a PDF's fonts and letters; or a page, less the long line of all its steps."""
    if source.suffix == ".html":
        parts = [line for line in source.read_text().splitlines() if len(line) < 1000]
    else:
        pages = pytest.importorskip("pypdf").PdfReader(source).pages
        fonts = {font["/BaseFont"] for page in pages for font in resolved(page, "/Font")}
        # A + marks an embedded font. Which others are listed, unused, depends on reportlab.
        parts = sorted(name for name in fonts if "+" in name)
        parts += sorted("".join(" ".join(x.extract_text() for x in pages).split()))
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def resolved(page, kind):
    return (each.get_object() for each in page["/Resources"][kind].values())


def side_by_side(pdf):
    subprocess.run(["pdftoppm", "-r", "70", "-png", pdf, "page"], check=True)
    pages = [ImageOps.expand(Image.open(x), 1, "silver") for x in sorted(Path().glob("page-*.png"))]
    pitch = pages[0].width + 10
    view = Image.new("RGB", (pitch * len(pages) - 10, pages[0].height), "white")
    for place, page in enumerate(pages):
        view.paste(page, (place * pitch, 0))
    return view


def screenshot(page):
    """At a step that cites both rules and clues. As root, Chromium runs only with no sandbox."""
    options = ["--headless", "--no-sandbox", "--screenshot=view.png", "--window-size=1000,800"]
    subprocess.run(["chromium", *options, f"{page.resolve().as_uri()}#23"], check=True)
    view = Image.open("view.png").convert("RGB")
    return view.crop(ImageOps.invert(view).getbbox())
