// Streamlit calls this again on each rerun, which must not empty the fields.
export default function ({ parentElement, data }) {
  const host = parentElement.querySelector(".drawing");
  if (host.drawn === data.shell) return;
  host.drawn = data.shell;
  const inner = document.createElement("div");
  inner.innerHTML = data.shell;
  host.replaceChildren(inner);
  new ClueCheck(inner, null).open();
}
