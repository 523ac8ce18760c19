"""A built site under a subpath of a plain server, and a Chromium that can reach nothing else."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, urljoin

from playwright.sync_api import expect

from tests.browser.lab import CHROMIUM_FLAGS, PANEL, Lab, find_chromium

NO_OUTSIDE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
CELLS = f"{PANEL}.model.toJSON().cells"


class _Handler(SimpleHTTPRequestHandler):
    def copyfile(self, source, output):
        self.server.sent.append((self.path, len(content := source.read())))
        output.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """Yields the site's address, and a list that grows by the path and size of each answer."""
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(_Handler, directory=folder.parent)
    ) as server:
        server.sent, server.handle_error = [], lambda *_: None  # A page may leave in mid-answer.
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/", server.sent
        finally:
            server.shutdown()


@contextmanager
def visitor(playwright, folder, url, **device):
    """Someone who comes with an empty browser."""
    path = find_chromium(playwright)
    with playwright.chromium.launch(
        executable_path=path, args=[*CHROMIUM_FLAGS, NO_OUTSIDE]
    ) as browser:
        context = browser.new_context(**({"viewport": {"width": 1280, "height": 900}} | device))
        yield Site(context.new_page(), folder, url)


class Site(Lab):
    def __init__(self, page, folder, url):
        super().__init__(page, folder, url, token="")
        self.outside = []
        page.context.on("request", self._note)

    def _note(self, request):
        if not request.url.startswith((urljoin(self.url, "/"), "blob:", "data:")):
            self.outside.append(request.url)

    def visit(self, name):
        self.page.goto(f"{self.url}lab/index.html?path={quote(name)}")
        self.wait_for_kernel(name)

    def open(self, name):
        """A new kernel would take ten seconds each time."""
        self.page.wait_for_function(f"{PANEL}.sessionContext.kernelDisplayStatus === 'idle'")
        self.switch(name)

    def wait_for_kernel(self, name):
        self.page.wait_for_function("window.jupyterapp?.shell", timeout=60_000)
        super().wait_for_kernel(name, seconds=180)

    def command(self, name, **args):
        """A kernel that has died would never answer."""
        self.page.evaluate(
            """([name, args]) => new Promise((done, fail) => {
                setTimeout(() => fail(new Error(`${name} did not end`)), 240_000);
                window.jupyterapp.commands.execute(name, args).then(() => done(), fail);
            })""",
            [name, args],
        )

    def outputs(self):
        return [output for cell in self.page.evaluate(CELLS) for output in cell.get("outputs", ())]

    def cell(self, index):
        """Cells that are out of sight are not in the page, so go there first."""
        id = self.page.evaluate(
            f"""async index => {{
                const notebook = {PANEL}.content, cell = notebook.widgets.at(index);
                await notebook.scrollToItem(notebook.widgets.indexOf(cell));
                return cell.node.dataset.id = cell.model.id;
            }}""",
            index,
        )
        expect(found := self.page.locator(f".jp-Cell[data-id='{id}']")).to_be_visible()
        return found

    def add(self, source):
        """Run a new last cell, and return it."""
        cell = {"cell_type": "code", "source": source, "metadata": {"trusted": True}}
        index = self.page.evaluate(
            f"cell => ({PANEL}.model.sharedModel.addCell(cell), {CELLS}.length - 1)", cell
        )
        self.run(index)
        return self.cell(index)
