// Before it changes page, Streamlit clears the query in a history entry of its own, which would make Back stall there.

const push = history.pushState.bind(history);

history.pushState = (state, unused, url) => {
  const changesPage = new URL(url ?? "", location.href).pathname !== location.pathname;
  if (changesPage) push(state, unused, url);
};
