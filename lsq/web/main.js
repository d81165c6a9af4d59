// The entry point. Streamlit calls it again whenever a mount's data change; each view is built only once.

import { watchConnection } from "./host/connection.js";
import { locateKatex } from "./host/katex.js";
import { hasOpenRoom } from "./storage/room.js";
import { receive, redraw, subscribe } from "./store.js";
import { board } from "./views/board/board.js";
import { contourMap } from "./views/board/contourmap.js";
import { otherModel } from "./views/board/othermodel.js";
import { surface } from "./views/board/surface.js";
import { chart } from "./views/chart/chart.js";
import { derivation } from "./views/derivation/derivation.js";
import { oneGap } from "./views/derivation/fill.js";
import { sheetByItself } from "./views/derivation/write.js";
import { html } from "./views/dom.js";
import { blanks } from "./views/maths/blanks.js";
import { maths } from "./views/maths/maths.js";
import { chooser } from "./views/model/chooser.js";
import { curveBoard } from "./views/model/curveboard.js";
import { walk } from "./views/model/walk.js";
import { exporter } from "./views/report/exporter.js";
import { sampling } from "./views/sampling/sampling.js";
import { presentButton } from "./views/shell/present.js";
import { shell } from "./views/shell/shell.js";
import { stored } from "./views/shell/stored.js";
import { columns } from "./views/table/columns.js";
import { outline } from "./views/teach/outline.js";
import { recap } from "./views/teach/recap.js";
import { roomButton } from "./views/teach/roombutton.js";
import "./host/discussion.js";
import "./host/history.js";
import "./host/theme.js";
import "./host/uploads.js";

// Fetched only once a teacher uses a room.
const loadRoom = () => import("./room/teacher.js");
if (hasOpenRoom()) loadRoom();

/** @type {{ [Options in AnyView as Options["type"]]: () => View<Options> }} */
const VIEWS = {
  blanks,
  board,
  chart,
  contourmap: contourMap,
  chooser,
  columns,
  curveboard: curveBoard,
  derivation,
  roombutton: () => roomButton(loadRoom),
  exporter,
  presentbutton: presentButton,
  maths,
  onegap: oneGap,
  othermodel: otherModel,
  sampling,
  outline,
  recap,
  shell,
  stored,
  surface,
  walk,
  writing: sheetByItself,
};
/** @type {Map<string, { view: View<AnyView>, options: AnyView }>} */
const mounted = new Map();

// No module may await at its top level: WebKit then runs its importers too early (WebKit bug 242740).
const styled = new Promise((loaded) => {
  // Our own page links the style sheet, but a host may serve Streamlit's plain one.
  if (document.getElementById("lsq-styles")) return loaded(null);
  const link = html("link", { rel: "stylesheet", href: `${new URL("styles.css", import.meta.url)}` });
  document.head.appendChild(link).addEventListener("load", loaded);
});

watchConnection();
subscribe(() => {
  for (const { view, options } of mounted.values()) if (view.element.isConnected) view.draw(options);
});

/**
 * @param {{ data: Uint8Array, parentElement: HTMLElement, setStateValue: (name: string, value: unknown) => void }} mount
 * @param {string} katex The address of Streamlit's KaTeX.
 */
export async function render({ data, parentElement, setStateValue }, katex) {
  locateKatex(katex);
  await styled;
  /** @type {AnyView} */
  const options = JSON.parse(new TextDecoder().decode(data));
  const key = "name" in options ? `${options.type}-${options.name}` : options.type;
  const view = mounted.get(key)?.view ?? /** @type {View<AnyView>} */ (VIEWS[options.type]());
  mounted.set(key, { view, options });
  view.element.classList.add("lsq-view");
  if (view.element.parentElement !== parentElement) parentElement.append(view.element);
  if (options.type === "shell") receive(options.payload, (message) => setStateValue("log", message));
  else redraw();
}
