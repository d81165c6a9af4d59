// Tells page.css which theme Streamlit shows. CSS could ask with light-dark(), but only from iOS 17.5.

const app = /** @type {HTMLElement} */ (document.querySelector(".stApp"));

function follow() {
  document.documentElement.dataset.lsqTheme = getComputedStyle(app).colorScheme;
}

// A change of theme gives the app another generated class.
new MutationObserver(follow).observe(app, { attributeFilter: ["class"] });
follow();
