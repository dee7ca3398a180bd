"""What a student does in more than one of the browser tests."""

import re

KEPT = re.compile(
    r"lesson\.lasso\.check\(center=\(7\.\d, 2\.\d\), radius=[12]\.\d\)  # after a win"
)


def win_the_lasso(lab, expect, move="drag"):
    """In lesson 00, once its cells have run."""
    widget = lab.widget_in(lab.cell("lesson.lasso.widget"))
    widget.predict()
    x, y = widget.place_of(widget.handle("triangle 4"))
    reach = widget.place_of(widget.handle("triangle 5"))[0] - x
    getattr(widget, move)(widget.handle("centre"), (x, y))
    expect(widget.status).to_contain_text("A triangle is still outside")
    getattr(widget, move)(widget.handle("the edge"), (x + 1.35 * reach, y))
    expect(widget.status).to_contain_text("Goal met")
    expect(widget.box.locator(".badge")).to_be_visible()
    expect(widget.box.locator(".answer")).to_be_visible()  # once the drag has come to rest
    return widget


def keep_the_lasso(lab, expect):
    lab.run(answer := lab.cell("lesson.lasso.check"))
    expect(answer).to_contain_text("✓ Right")
    expect(answer.locator(".cm-content")).to_contain_text(KEPT)


def assert_asleep(lab, expect, text):
    """The widget of the cell with this text shows one stored picture, and no error."""
    cell = lab.cell(text)
    expect(cell.locator(".jp-OutputArea img:visible")).to_have_count(1)
    expect(cell.get_by_alt_text("To wake the widget")).to_be_visible()
    lab.page.wait_for_timeout(2500)  # JupyterLab looks for a widget's model for two seconds
    assert not re.search(
        "model not found|Error displaying|Loading widget", lab.notebook.inner_text()
    )
