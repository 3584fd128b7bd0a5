// Shows a part of History. links.js and sharing.js stand before this file.
export default function ({ parentElement, data }) {
  const view = parentElement.querySelector(".review");
  if (view.drawn !== data.html) view.innerHTML = view.drawn = data.html;
  view.onclick = (event) => {
    const [link, button] = [event.target.closest("a[href]"), event.target.closest("[data-share]")];
    if (button) share(button, view);
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      follow(link, view);
    }
  };
  returnToPlace(view);
}
