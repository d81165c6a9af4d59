// Tells page.css which theme Streamlit shows. CSS could ask with light-dark(), but only from iOS 17.5.

import { rerun } from "../store.js";

const app = /** @type {HTMLElement} */ (document.querySelector(".stApp"));

function follow() {
  const { dataset } = document.documentElement;
  const theme = getComputedStyle(app).colorScheme;
  if (theme === dataset.lsqTheme) return;
  dataset.lsqTheme = theme;
  rerun(); // Python colours the charts, and Streamlit does not tell it by itself.
}

// A change of theme gives the app another generated class.
new MutationObserver(follow).observe(app, { attributeFilter: ["class"] });
follow();
