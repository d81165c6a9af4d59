"""Every width works, for a mouse and for a finger, in either theme."""

import pytest
from playwright.sync_api import expect

from lsq.derivation.latex.notation import NOTATIONS
from tests.browser.driver import PHONE

WIDTHS = [320, 360, 390, 480, 639, 640, 759, 760, 768, 820, 860, 900, 960, 1024, 1100, 1280, 1440, 1920]
ORDINARY = "x=1.25,2.07,3.3,4.81,5.5&y=-0.0213,-0.044,-0.0502,-0.046,-0.0575"
LONG = "x=1.1e-50,2.3e-50,4.7e-50&y=-1.7e60,-3.1e61,-9.3e61"
FINGER = {"has_touch": True, "is_mobile": True}
COLLISIONS = """() => {
    const shown = selector => [...document.querySelectorAll(selector)]
        .filter(part => part.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
    const box = part => part.getBoundingClientRect();
    const ink = part => { const range = new Range(); range.selectNodeContents(part); return box(range); };
    const name = part => part.textContent.slice(0, 30) || part.className;
    const overlaps = (parts, measure, slack) => parts.flatMap((one, k) => parts.slice(0, k).filter(other => {
        const [a, b] = [measure(one), measure(other)];
        return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
    }).map(other => `${name(one)} over ${name(other)}`));
    const figures = shown('.lsq-readout .figure > *, .lsq-gauges > *');
    const header = shown('.lsq-header :is(a, button, select)');
    // The pictures span the stage, which may have no box.
    const stageRight = Math.max(...shown('.lsq-plot, .lsq-stage [data-inset]').map(part => box(part).right));
    return [
        // A font's box is taller than its line.
        ...overlaps(figures, ink, 8),
        ...overlaps(header, box, 1),
        ...overlaps(shown('.lsq-stage > *, .lsq-toolbar > *, .lsq-doors a, .lsq-table, .lsq-stepper > *'), box, 1),
        ...figures.filter(part => ink(part).right > stageRight + 1).map(name),
        ...header.filter(part => box(part).left < 0 || box(part).right > innerWidth).map(name),
        ...shown('.lsq-plot').filter(plot => box(plot).height < 200).map(name),
    ];
}"""
TOO_SMALL = """() => [...document.querySelectorAll('.stMain :is(button, select, input, textarea, a)')]
    .filter(control => {
        const { width, height } = control.getBoundingClientRect();
        const zooms = !control.matches('button, a, [type=checkbox], [type=radio], [type=range], [type=file]')
            && parseFloat(getComputedStyle(control).fontSize) < 16;
        return width > 0 && (zooms || (control.matches('button, select, a') && Math.min(width, height) < 44));
    }).map(control => control.outerHTML.slice(0, 120))"""


@pytest.mark.parametrize(
    ("lang", "data", "device"),
    [("en", ORDINARY, FINGER), ("en", LONG, {}), ("ja", ORDINARY, {}), ("ja", LONG, FINGER)],
    ids=["en-finger", "en-long", "ja", "ja-long-finger"],
)
@pytest.mark.parametrize("path", ["/?", "/derivation?step=3&"], ids=["board", "derivation"])
def test_nothing_overlaps_or_is_clipped_at_any_width(visit, path, lang, data, device):
    student, found = visit(f"{path}lang={lang}&{data}", **device), {}
    expect(student.part("point")).to_have_count(len(data.split("&")[0].split(",")))
    if path == "/?":
        student.press("try-mine")
    expect(student.page.locator(".lsq-readout.mine")).to_be_visible()
    for width in WIDTHS:
        student.page.set_viewport_size({"width": width, "height": 720})
        found[width] = student.settle().page.evaluate(COLLISIONS) + student.clipped()
    assert {width: faults for width, faults in found.items() if faults} == {}


@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_equation_fits_the_narrowest_phone_with_room_to_spare(visit, notation):
    """Fonts and scroll bars differ between browsers by less than these 30 px."""
    student = visit(f"/derivation?notation={notation}&{ORDINARY}").press("options").toggle("whole").press("every-why")
    student.page.set_viewport_size({"width": WIDTHS[0] - 30, "height": 720})
    assert student.settle().page.locator(".lsq-line .katex").count() > 140
    assert student.clipped() == []


def test_controls_suit_a_finger(visit):
    student = visit(viewport=PHONE, **FINGER)
    paths = ["/", "/derivation?step=3", "/data", "/report"]
    found = {path: student.open(path).page.evaluate(TOO_SMALL) for path in paths}
    assert {path: faults for path, faults in found.items() if faults} == {}


def test_colours_follow_a_change_of_theme_and_print_light(visit):
    student = visit(color_scheme="light")
    line, dark_ink, light_ink = student.part("fit-line"), "rgb(28, 34, 48)", "rgb(233, 236, 242)"
    expect(line).to_have_css("stroke", dark_ink)
    student.page.emulate_media(color_scheme="dark")
    expect(line).to_have_css("stroke", light_ink)
    student.page.emulate_media(media="print")
    expect(line).to_have_css("stroke", dark_ink)


def test_charts_are_legible_in_both_themes(visit):
    student = visit("/beyond", color_scheme="dark").click("lesson-anscombe-1")
    title = student.page.locator("[data-lsq=figure] .name.x").first
    expect(title).to_have_css("fill", "rgb(233, 236, 242)")
    student.page.emulate_media(color_scheme="light")
    expect(title).to_have_css("fill", "rgb(28, 34, 48)")
