// Notice when Streamlit loses the server and finds it again.

import { reconnected, wentAway } from "../store.js";

const STATE = "data-test-connection-state";

/** Streamlit's "Connection error" is in English, blames the internet, and locks a board that still works. */
function dismissDialog() {
  /** @type {HTMLElement | null} */ (document.querySelector(".stDialog button[aria-label=Close]"))?.click();
}

export function watchConnection() {
  const app = /** @type {Element} */ (document.querySelector(".stApp"));
  const dialogs = new MutationObserver(dismissDialog);
  new MutationObserver(() => {
    if (app.getAttribute(STATE) === "CONNECTED") {
      dialogs.disconnect();
      reconnected();
    } else {
      dialogs.observe(document.body, { childList: true, subtree: true });
      wentAway();
    }
  }).observe(app, { attributeFilter: [STATE] });
}
