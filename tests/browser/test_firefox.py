"""One lesson in Firefox. Playwright cannot drive a released one, so this uses Selenium."""

import os
from pathlib import Path

import pytest

from tests.browser.lab import serve
from tests.browser.steps import KEPT

pytestmark = pytest.mark.release

_PLACE = """const mark = document.querySelector(`g[aria-label^="${arguments[0]}"]`);
const {x, y} = new DOMPoint(...mark.anchor).matrixTransform(mark.getScreenCTM());
return [Math.round(x), Math.round(y)];"""


def test_a_challenge_is_won_by_dragging_and_is_kept(tmp_path):
    if "MILCOURSE_FIREFOX" not in os.environ:
        pytest.skip("`.ci/full` sets MILCOURSE_FIREFOX, to a folder with Firefox and geckodriver")
    from selenium import webdriver
    from selenium.webdriver.support.wait import WebDriverWait

    programs, options = Path(os.environ["MILCOURSE_FIREFOX"], "bin"), webdriver.FirefoxOptions()
    options.binary_location = str(programs / "FirefoxApp/firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(str(programs / "geckodriver"))
    with serve(tmp_path) as (address, token), webdriver.Firefox(options, service) as firefox:
        run = firefox.execute_script

        def wait_for(script):
            return WebDriverWait(firefox, 90).until(lambda _: run(f"return {script}"))

        def drag(handle, to, says):
            pointer = (actions := webdriver.ActionChains(firefox)).w3c_actions.pointer_action
            pointer.move_to_location(*run(_PLACE, handle)).pointer_down()
            pointer.move_to_location(*to).pointer_up()
            actions.perform()
            wait_for(f"{widget}.querySelector('.status[aria-busy=true]') === null")
            wait_for(f"{widget}.innerText.includes({says!r})")

        firefox.set_window_size(1280, 900)
        firefox.get(f"{address}/?token={token}")
        panel = "window.jupyterapp?.shell.currentWidget"
        wait_for(f"{panel}?.sessionContext?.kernelDisplayStatus === 'idle'")
        run("jupyterapp.commands.execute('notebook:run-all-cells')")
        wait_for("document.body.textContent.includes('Your score: ')")
        widget = "document.querySelector('.milcourse-widget')"
        wait_for(f"{widget}?.querySelector('g.grip')")
        run(f"{widget}.scrollIntoView({{block: 'end'}})")
        (x, y), (far, _) = (run(_PLACE, f"triangle {number}") for number in (4, 5))
        drag("centre", (x, y), "A triangle is still outside")
        drag("the edge", (round(x + 1.35 * (far - x)), y), "Goal met")
        wait_for(f"{widget}.querySelector('.answer')?.checkVisibility()")
        firefox.save_screenshot(tmp_path / "won.png")
        run("jupyterapp.commands.execute('notebook:run-all-cells')")
        wait_for("document.body.textContent.includes('Your answer is now in this cell')")
        WebDriverWait(firefox, 30).until(
            lambda _: KEPT.search(run(f"return {panel}.model.toString()"))
        )
