"""A student's hands on a real page."""

import time

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}
UNFINISHED = (
    "[data-testid=stSkeleton], [data-gliding], .lsq-plot:not(:has(.frame)), .lsq-chart:not(:has(svg)),"
    " :is(.lsq-maths, .lsq-chooser, .lsq-blanks, .lsq-board)[aria-busy], .lsq-walk[aria-busy=true]"
)
# A chart that a slide leaves out has no width, and is never drawn.
IS_FINISHED = "parts => [...document.querySelectorAll(parts)].every(p => p.matches('.lsq-chart') && !p.offsetParent)"
_LINES = ".lsq-derivation .lines > :not([data-unseen]) .lsq-line"
SHOWN_LINES, COMING_LINES = f"{_LINES}:not([data-coming])", f"{_LINES}[data-coming]"


class Student:
    def __init__(self, context, url):
        self.page, self.url = context.new_page(), url
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.reruns = 0
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._count_rerun))

    def _count_rerun(self, frame):
        if isinstance(frame, str):  # From a live room.
            return
        message = ForwardMsg.FromString(frame)
        self.reruns += (
            message.HasField("script_finished") and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
        )

    def open(self, path="/"):
        self.page.goto(self.url + path)
        return self.settle()

    def settle(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 40)))")
        self.page.wait_for_selector("[data-lsq=shell][data-synced=true]", state="attached")
        self.page.wait_for_selector("[data-test-script-state=notRunning]")
        self.page.wait_for_function(IS_FINISHED, arg=UNFINISHED)
        failures = self.errors + self.page.locator("[data-testid=stException], .katex-error").all_inner_texts()
        assert not failures, failures
        return self

    def part(self, name):
        return self.page.locator(f"[data-lsq={name}]")

    def reach(self, control):
        """Open the header's or the board's menus that hide a control."""
        for opener in self.page.locator(".lsq-dropdown").filter(has=control).locator("> button").all():
            if opener.is_visible() and not control.is_visible() and opener.get_attribute("aria-expanded") == "false":
                opener.click()
        return control

    def press(self, name):
        self.reach(self.part(name)).click()
        return self.settle()

    def next_step(self, key=None):
        """Reveal what is left of the step, and go on: by the stepper, or by a key when presenting."""
        for _ in range(self.page.locator(COMING_LINES).count() + 1):
            self.page.keyboard.press(key) if key else self.part("next-step").click()
        return self.settle()

    def next_reading(self):
        """Go on to the next step, past this one's gaps."""
        self.next_step()
        return self.next_step() if self.page.locator(".lsq-derivation[data-way=fill]").count() else self

    def whole_step(self):
        return self.press("whole-step") if self.part("whole-step").is_visible() else self

    def previous_step(self, key=None):
        """Take back the step's lines, and go back."""
        for _ in range(max(1, self.page.locator(SHOWN_LINES).count())):
            self.page.keyboard.press(key) if key else self.part("previous-step").click()
        return self.settle()

    def choose(self, menu, name):
        self.reach(self.part(menu)).select_option(name)
        return self.settle()

    def value(self, name):
        return float(self.part(name).get_attribute("data-value"))

    def centre(self, name, index=0):
        box = self.part(name).nth(index).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, index, dx, dy, name="point", release=True):
        x, y = self.centre(name, index)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy, steps=3)
        if release:
            self.page.mouse.up()

    def swipe(self, x, y, up):
        screen = self.page.context.new_cdp_session(self.page)
        for kind, dy in [("touchStart", 0), *(("touchMove", dy) for dy in range(8, up + 1, 8))]:
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - dy}]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def cell(self, row, role):
        return self.page.locator(f".lsq-table tbody input[data-role={role}]").nth(row)

    def column(self, role):
        inputs = self.page.locator(f".lsq-table tbody input[data-role={role}]")
        return inputs.evaluate_all("inputs => inputs.slice(0, -1).map(input => input.value)")

    def text(self):
        return self.page.locator(".stMain").inner_text()

    def changing(self, action):
        """Use a Streamlit widget, and wait for the rerun that it causes."""
        before, deadline = self.reruns, time.monotonic() + 30
        action()
        while self.reruns == before:
            assert time.monotonic() < deadline, "There was no rerun"
            self.page.wait_for_timeout(20)
        return self.settle()

    def toggle(self, key):
        return self.changing(self.page.locator(f"label[data-lsq={key}], .st-key-{key} label").first.click)

    def clipped(self):
        """The text of whatever sticks out of the page or of its equation's box."""
        return self.page.evaluate("""() => {
            const main = document.querySelector('.stMain');
            const pieces = main.querySelectorAll('.lsq-line .katex-html > *, .lsq-readout .term, h1, p.lsq');
            const out = [...pieces].filter(piece => {
                const edge = (piece.closest('.lsq-line, .lsq-readout .equation') ?? main).getBoundingClientRect().right;
                return piece.getBoundingClientRect().right > edge + 1;
            });
            const page = main.scrollWidth > main.clientWidth ? ['the page'] : [];
            return [...out.map(piece => piece.textContent), ...page];
        }""")

    def click(self, key):
        return self.changing(self.page.locator(f".st-key-{key} button:visible").first.click)

    def go(self, page):
        link = self.page.locator(f"a[data-page={page.lower()}]")
        self.changing(self.reach(link).click)
        link.and_(self.page.locator("[aria-current]")).wait_for(state="attached")
        return self.settle()

    def paste(self, text):
        """Through the clipboard: `fill` takes Chromium many seconds for a long table."""
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        for keys in ("ControlOrMeta+a", "ControlOrMeta+v"):
            self.page.locator(".st-key-paste textarea").press(keys)
        return self.changing(lambda: self.page.keyboard.press("Control+Enter"))

    def upload(self, name, data):
        self.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
        self.page.wait_for_selector(".st-key-use")
        return self.settle()

    def use_data(self):
        self.click("use")
        self.page.wait_for_selector(".lsq-table")
        return self.settle()

    def enter(self, key, text):
        self.page.locator(f".st-key-{key} input").fill(text)
        return self.changing(lambda: self.page.keyboard.press("Enter"))
