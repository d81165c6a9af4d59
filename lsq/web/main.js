// The entry point. Streamlit calls it again whenever a mount's data change; each view is built only once.

import { watchConnection } from "./host/connection.js";
import { receive, redraw, subscribe } from "./store.js";
import { board } from "./views/board.js";
import { bowl } from "./views/bowl.js";
import { html } from "./views/dom.js";
import { exporter } from "./views/exporter.js";
import { printer } from "./views/printer.js";
import { shell } from "./views/shell.js";
import { stepper } from "./views/stepper.js";
import { stored } from "./views/stored.js";
import "./host/theme.js";

/** @type {{ [Options in AnyView as Options["type"]]: () => View<Options> }} */
const VIEWS = { board, bowl, exporter, printer, shell, stepper, stored };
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

/** @param {{ data: Uint8Array, parentElement: HTMLElement, setStateValue: (name: string, value: unknown) => void }} mount */
export async function render({ data, parentElement, setStateValue }) {
  await styled;
  /** @type {AnyView} */
  const options = JSON.parse(new TextDecoder().decode(data));
  const view = mounted.get(options.type)?.view ?? /** @type {View<AnyView>} */ (VIEWS[options.type]());
  view.element.classList.add("lsq-view");
  mounted.set(options.type, { view, options });
  if (view.element.parentElement !== parentElement) parentElement.append(view.element);
  if (options.type === "shell") receive(options.payload, (message) => setStateValue("log", message));
  else redraw();
}
