"""A phone in Chromium. It reaches 127.0.0.1 by another name, since `localhost` is spared plain HTTP's limits."""

import os
import shutil

from playwright.sync_api import TimeoutError, expect

SMALL, TABLET, TV = (360, 640), (820, 1180), (1280, 720)
_HOST = "table.test"
_FLAGS = [
    f"--host-resolver-rules=MAP {_HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]
PATIENCE = int(os.environ.get("REFEREE_PATIENCE", 30_000))  # milliseconds
expect.set_options(timeout=PATIENCE)


def launch(playwright):
    found = os.environ.get("REFEREE_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    assert found, "Install Chromium, or name it in $REFEREE_CHROMIUM."
    return playwright.chromium.launch(executable_path=found, args=_FLAGS)


class Handset:
    def __init__(self, browser, link, size=SMALL, scheme="light"):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, has_touch=True, is_mobile=True, color_scheme=scheme)
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda said: "Content Security" in said.text and self.errors.append(said.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.link = link.replace("127.0.0.1", _HOST)
        self.page.goto(self.link)

    @property
    def _top(self):
        dialog = self.page.get_by_role("dialog")
        return dialog if dialog.count() else self.page

    def button(self, name):
        return self._top.get_by_role("button", name=name, exact=isinstance(name, str)).first

    def tap(self, *names):
        """Each waits for its answer, as a player would."""
        for name in names:
            try:
                self._answered(self.button(name).tap)
            except TimeoutError:
                raise AssertionError(f"No way to tap {name} in: {self.page.locator('#app').inner_text()!r}") from None
        return self

    def _answered(self, doing):
        with self.page.expect_response("**/tap") as reply:
            doing()
        number = reply.value.text().split('data-number="')[1].split('"')[0]
        self.page.wait_for_function("n => +document.getElementById('app').dataset.number >= +n", arg=number)

    def fill(self, label, text):
        field = self._top.get_by_label(label).and_(self.page.locator("[type=text], [type=search]"))
        self._answered(lambda: field.first.fill(text))
        return self

    def tick(self, label):
        self._answered(lambda: self._top.get_by_label(label).tap())
        return self

    def shows(self, words):
        expect(self.page.get_by_text(words).locator("visible=true").first).to_be_visible()
        return self

    def needs(self, words):
        expect(self.page.locator(".now.needed")).to_have_text(words)
        return self
