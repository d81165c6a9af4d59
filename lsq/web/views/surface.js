// The 3D bowl. Streamlit builds a chart anew whenever its figure changes, so the viewer's angle is kept here.

import { plotlyChart } from "../host/frame.js";
import { preferences } from "../store.js";
import { html } from "./dom.js";
import { isPresenting } from "./present.js";

/** @type {Camera | undefined} */
let camera;
/** @type {WeakSet<PlotlyChart>} */
const watched = new WeakSet();

/** @param {PlotlyChart} chart */
function watch(chart) {
  watched.add(chart);
  for (const event of ["plotly_relayouting", "plotly_relayout"]) {
    chart.on(event, (changes) => {
      camera = changes["scene.camera"] ?? camera;
    });
  }
  // Streamlit plots a new chart several times, each time from the figure as Python made it.
  chart.on("plotly_afterplot", () => queueMicrotask(draw));
}

function draw() {
  const chart = /** @type {PlotlyChart | null} */ (plotlyChart("surface"));
  if (!chart?.data) return;
  if (!watched.has(chart)) watch(chart);
  const hasLostAngle = camera && JSON.stringify(camera.eye) !== JSON.stringify(chart.layout.scene.camera.eye);
  if (hasLostAngle) Plotly.relayout(chart, { "scene.camera": structuredClone(camera) });
  const answer = chart.data.findIndex((trace) => trace.meta === "answer");
  const visible = !(isPresenting() && preferences().hidden);
  if (chart.data[answer].visible !== visible) Plotly.restyle(chart, { visible }, [answer]);
}

/** @returns {View<SurfaceView>} */
export function surface() {
  new MutationObserver(() => {
    const chart = /** @type {PlotlyChart | null} */ (plotlyChart("surface"));
    if (chart && !watched.has(chart)) draw();
  }).observe(document.body, { childList: true, subtree: true });
  return { element: html("div"), draw };
}
