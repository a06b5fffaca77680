"""Takes the manual's pictures of phones: `make pictures`."""

import io
import os
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import ROOT
from tests.support.browser import SMALL, Handset, launch
from tests.support.serving import Served, saved

SHADES = {"munchkin-zombies": "dark", "zombie-settlers": "light", "walking-dead": "dark"}
_GAP = 16  # pixels


def picture_of(browser, ruleset):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"] = folder
        with Served(saved(ruleset, None)) as served:
            page = Handset(browser, served.link, scheme=SHADES[ruleset]).tap("Ann").page
            if ruleset == "zombie-settlers":
                page.locator(".board").scroll_into_view_if_needed()
            return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def main():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        pictures = [picture_of(browser, ruleset) for ruleset in SHADES]
    width, height = SMALL
    together = Image.new("RGBA", (len(pictures) * (width + _GAP) - _GAP, height))
    for index, picture in enumerate(pictures):
        together.paste(picture, (index * (width + _GAP), 0))
    pictures[0].save(ROOT / "docs/images/phone.png", optimize=True)
    together.save(ROOT / "docs/images/phones.png", optimize=True)


if __name__ == "__main__":
    main()
