"""Real JupyterLab, started with ``milcourse lab`` and driven in Chromium as a student would."""

import contextlib
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request

MINUTE = 60_000
_PANEL = "window.jupyterapp.shell.currentWidget"


def find_chromium():
    return next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def running(command, address, folder, **options):
    """Run a server, with its private files under ``folder``, from when it answers."""
    private = "CONFIG_DIR", "RUNTIME_DIR", "DATA_DIR"
    names = [
        *(f"JUPYTER_{name}" for name in private),
        "JUPYTERLAB_WORKSPACES_DIR",
        "JUPYTERLAB_SETTINGS_DIR",
    ]
    env = {**options.pop("env", os.environ), **{name: str(folder / name) for name in names}}
    with open(folder / "lab.log", "w") as log:
        server = subprocess.Popen(command, env=env, stdout=log, stderr=log, **options)
    try:
        deadline = time.monotonic() + 120
        while not _answers(address):
            assert server.poll() is None, (folder / "lab.log").read_text()
            assert time.monotonic() < deadline, "the server did not start"
            time.sleep(0.2)
        yield
    finally:
        server.terminate()
        server.wait(60)


@contextlib.contextmanager
def serve(folder, command=None, **options):
    """Run ``milcourse lab``, or another Jupyter server, and yield its address and token."""
    port, token = free_port(), secrets.token_hex(8)
    command = command or [sys.executable, "-m", "milcourse", "lab", "--folder", folder / "work"]
    arguments = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        *("--ServerApp.port_retries=0", f"--IdentityProvider.token={token}"),
        "--expose-app-in-browser",
    ]
    with running([*command, *arguments], address := f"http://127.0.0.1:{port}", folder, **options):
        yield address, token


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
        url, timeout=30
    ) as reply:
        return reply.read()


def _answers(address):
    with contextlib.suppress(OSError):
        return bool(fetch(f"{address}/api"))
    return False


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    # Only this machine's own address resolves, so the course is tried without a network.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    # Without a graphics card, Chromium would imitate one, which is slower than using none.
    arguments = [offline, "--no-proxy-server", "--disable-gpu"]
    with sync_playwright() as playwright:
        options = {"executable_path": find_chromium(), "args": arguments}
        with contextlib.closing(playwright.chromium.launch(**options)) as browser:
            yield browser


@contextlib.contextmanager
def open_lab(browser, folder, command=None, path="/", **screen):
    """Yield a `Lab` that shows the page which ``milcourse lab`` opens, on a small laptop."""
    with serve(folder, command) as (address, token):
        lab = Lab(browser, folder / "work", f"{address}{path}?token={token}", **screen)
        with contextlib.closing(lab.page):
            yield lab


class Lab:
    def __init__(self, browser, folder, url, log_in=None, **screen):
        self.page = page = browser.new_page(viewport={"width": 1280, "height": 720}, **screen)
        self.folder, self.page_errors = folder, []
        page.set_default_timeout(MINUTE)
        page.on("pageerror", lambda error: self.page_errors.append(str(error)))
        page.on("dialog", lambda dialog: dialog.accept())
        self.notebook = page.locator(".jp-NotebookPanel")
        page.goto(url)
        if log_in:
            log_in(page)
        self.wait_for_kernel()

    def command(self, name, **arguments):
        """Start one of JupyterLab's commands, as its menus do."""
        script = "([name, args]) => { window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"window.jupyterapp && {_PANEL}?.sessionContext?.kernelDisplayStatus === 'idle'"
        )

    def watch_the_kernel(self):
        """A list in the browser, to which each new status is added."""
        return self.page.evaluate_handle(
            f"""() => {{
                const statuses = [];
                {_PANEL}.sessionContext.statusChanged.connect((_, status) => statuses.push(status));
                return statuses;
            }}"""
        )

    def wait_for_file(self, name):
        deadline = time.monotonic() + 60
        while not (self.folder / name).exists():
            assert time.monotonic() < deadline, f"{name} was never written"
            time.sleep(0.1)

    def open(self, name):
        """Open a notebook, in place of any other."""
        self.page.evaluate(
            "for (const open of [...window.jupyterapp.shell.widgets('main')]) open.dispose()"
        )
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(f"{_PANEL}?.context?.path === {name!r}")
        self.wait_for_kernel()

    def finish(self, name):
        """Run one of JupyterLab's commands to its end."""
        self.page.evaluate("async name => { await window.jupyterapp.commands.execute(name) }", name)
        self.wait_for_kernel()

    def run_all(self):
        self.finish("notebook:run-all-cells")

    def reload(self):
        self.page.reload()
        self.wait_for_kernel()

    def restart_kernel(self):
        self.page.evaluate(f"{_PANEL}.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def cell(self, text):
        """The first code cell whose input holds ``text``."""
        inputs = self.page.evaluate(
            f"{_PANEL}.content.widgets.map("
            "c => c.model.type === 'code' ? c.model.sharedModel.getSource() : '')"
        )
        position = next(at for at, source in enumerate(inputs) if text in source)
        cell = self.notebook.locator(".jp-Cell").nth(position)
        cell.scroll_into_view_if_needed()
        return cell

    def type_and_run(self, cell, code):
        cell.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)
        self.page.keyboard.press("ControlOrMeta+Enter")

    def run(self, cell):
        cell.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+Enter")

    def widgets(self):
        return [LiveWidget(self, box) for box in self.notebook.locator(".milcourse-widget").all()]

    def widget_in(self, cell):
        return LiveWidget(self, cell.locator(".milcourse-widget"))


class LiveWidget:
    def __init__(self, lab, box):
        self.page, self.box = lab.page, box
        self.picture, self.status = box.locator(".figure img"), box.get_by_role("status")

    def bring_into_view(self):
        self.picture.wait_for()
        self.box.evaluate("box => box.scrollIntoView({block: 'end'})")
        self.page.wait_for_timeout(200)

    def predict(self):
        self.box.locator(".widget-toggle-button").first.click()
        self.box.get_by_text(re.compile("Right\\.|The answer is")).wait_for()
        self.page.wait_for_timeout(200)
        self.box.locator(".milcourse-canvas:not(.stale)").wait_for()
        self.bring_into_view()

    def handle(self, name):
        return self.box.locator(f'g[aria-label^="{name}"]').first

    def place_of(self, handle):
        """Where on the screen a handle is taken."""
        return handle.evaluate(
            """mark => {
                const {x, y} = new DOMPoint(...mark.anchor).matrixTransform(mark.getScreenCTM());
                return [x, y];
            }"""
        )

    def drag(self, handle, to, steps=8):
        self.page.mouse.move(*self.place_of(handle))
        self.page.mouse.down()
        self.page.mouse.move(*to, steps=steps)
        self.page.mouse.up()
        self.settle()

    def swipe(self, handle, to):
        """The same with a finger."""
        (x, y), screen = self.place_of(handle), self.page.context.new_cdp_session(self.page)
        for kind, share in [("touchStart", 0), *[("touchMove", n / 8) for n in range(1, 9)]]:
            at = {"x": x + share * (to[0] - x), "y": y + share * (to[1] - y)}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()

    def settle(self):
        self.box.locator('.status:not([aria-busy="true"])').wait_for()

    def far_from(self, handle):
        """A place on the screen on the other side of a handle's panel."""
        return handle.evaluate(
            """mark => {
                const [x, y] = [0, 1].map(axis => {
                    const [low, high] = [mark.handle.box[axis], mark.handle.box[axis + 2]];
                    return low + (high - low) * (mark.anchor[axis] < (low + high) / 2 ? 0.7 : 0.3);
                });
                const far = new DOMPoint(x, y).matrixTransform(mark.getScreenCTM());
                return [far.x, far.y];
            }"""
        )

    def change_a_control(self):
        """Move the first slider well along, or else work whichever control the widget has."""
        if (sliders := self.box.get_by_role("slider")).count():
            low, now, high = (
                float(sliders.first.get_attribute(f"aria-value{end}"))
                for end in ("min", "now", "max")
            )
            sliders.first.press("End" if high - now > now - low else "Home")
        elif (menus := self.box.locator("select")).count():
            is_at_end = menus.last.evaluate("menu => menu.selectedIndex === menu.length - 1")
            menus.last.press("ArrowUp" if is_at_end else "ArrowDown")
        elif (boxes := self.box.get_by_role("textbox")).count():
            # Not 1: in lesson 02 that order of arrival gives the picture that is already there.
            boxes.first.fill("3")
            boxes.first.press("Enter")
        else:
            self.box.locator(".grip").first.press("ArrowRight")

    def overflow(self):
        """By how many pixels the controls, picture and verdict overflow the notebook's window."""
        return self.box.evaluate(
            """box => box.getBoundingClientRect().bottom
                - box.children[2].getBoundingClientRect().top
                - box.closest('.jp-WindowedPanel-outer').clientHeight"""
        )
