"""Working a page's code cells in a browser, for the tests and the benchmark."""

from playwright.sync_api import Locator, Page

from book._tools.browser import PATIENCE


class CodeCell:
    """A cell or an exercise that can be run."""

    def __init__(self, page: Page, cell: str) -> None:
        self.bar = page.locator(f'.run-bar[data-cell="{cell}"]')
        self.frame = page.locator(".cell, .starter").filter(has=self.bar)
        self.status = self.bar.get_by_role("status")
        self.editor = self.frame.get_by_role("textbox", name="Python code")
        self.printed = self.frame.locator(".printed")
        self.told = self.frame.locator(".told")

    def button(self, name: str) -> Locator:
        return self.bar.get_by_role("button", name=name, exact=True)

    def write(self, source: str) -> None:
        if not self.editor.count():
            self.button("Edit").click()
        self.editor.press("ControlOrMeta+a")
        self.editor.page.keyboard.insert_text(source)

    def wait(self) -> str:
        """Wait for a run to end, and return what it printed."""
        self.frame.locator(".run-bar:not([data-busy])").wait_for(timeout=PATIENCE)
        return self.printed.text_content() or ""

    def press(self, name: str = "Run", source: str | None = None) -> str:
        if source is not None:
            self.write(source)
        self.button(name).click()
        return self.wait()
