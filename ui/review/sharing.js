// The evening as text or as a picture. Plain HTTP has neither navigator.clipboard nor .share.

const PIXELS_A_POINT = 2;
// Safari draws nothing on a larger canvas.
const MOST_PIXELS = 16_000_000;

async function share(button, view) {
  const dialog = view.querySelector("dialog");
  const [status, shared] = [dialog.querySelector("[role=status]"), dialog.querySelector(".shared")];
  status.textContent = "";
  shared.replaceChildren();
  dialog.onclick = (event) => event.target.matches("dialog, button") && dialog.close();
  dialog.showModal();
  try {
    await (button.dataset.share === "text" ? copyText(button, shared) : savePicture(button, shared, view));
    status.textContent = button.dataset.done;
  } catch {
    status.textContent = button.dataset.failed;
  }
}

async function copyText(button, shared) {
  const text = button.dataset.text;
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.setAttribute("aria-label", button.textContent);
  shared.append(box);
  box.focus();
  box.setSelectionRange(0, text.length);
  if (!document.execCommand("copy")) await navigator.clipboard.writeText(text);
  box.setSelectionRange(0, 0);
  box.scrollTop = 0;
}

async function savePicture(button, shared, view) {
  const address = URL.createObjectURL(await pictureOf(view));
  shared.append(Object.assign(new Image(), { src: address, alt: view.querySelector("h2").textContent }));
  Object.assign(document.createElement("a"), { href: address, download: button.dataset.file }).click();
}

// The browser lays the evening out inside an SVG, so names wrap, in any alphabet that it can show.
async function pictureOf(view) {
  const poster = Object.assign(document.createElement("div"), { className: "drawing review poster" });
  poster.append(view.querySelector(".evening").cloneNode(true));
  poster.querySelectorAll(".sharing, .pager").forEach((control) => control.remove());
  view.after(poster);
  const [width, height] = [poster.offsetWidth, poster.offsetHeight];
  poster.remove();

  const root = view.getRootNode();
  const rules = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const rem = `:root { font-size: ${getComputedStyle(document.documentElement).fontSize} }`;
  const textContent = [rem, ...rules.map((rule) => rule.cssText)].join("\n");
  poster.prepend(Object.assign(document.createElement("style"), { textContent }));
  // XML has no way to hold a control character, which a note may.
  const markup = new XMLSerializer().serializeToString(poster).replace(/[\0-\b\v\f\x0e-\x1f\ufffe\uffff]/g, "");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <foreignObject width="100%" height="100%">${markup}</foreignObject></svg>`;
  const image = Object.assign(new Image(), { src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}` });
  await image.decode();

  const scale = Math.min(PIXELS_A_POINT, Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob(done, "image/png"));
}
