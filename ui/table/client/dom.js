// Finding, changing and listening to elements, and waiting. Nothing here knows about the table.

/**
 * Return the first element that matches. It is typed as never null, since our own templates are known to hold it.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 */
export const find = (within, selector) => /** @type {T} */ (within.querySelector(selector));

/**
 * Return every element that matches, as an array.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 */
export const findAll = (within, selector) => /** @type {T[]} */ ([...within.querySelectorAll(selector)]);

/**
 * Return the event's target or its nearest ancestor that matches, or null.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {Event} event
 * @param {string} selector
 */
export const closestToTarget = (event, selector) =>
  /** @type {T | null} */ (/** @type {Element} */ (event.target).closest(selector));

/**
 * Return the element that has the keyboard's focus in the same document or shadow root as `element`.
 * @param {Element} element
 */
export const focusedElement = (element) =>
  /** @type {HTMLElement | null} */ (/** @type {Document} */ (element.getRootNode()).activeElement);

/**
 * Return the file that a "change" event says was picked, if any, and reset the picker so that it can be picked again.
 * @param {Event} event
 */
export function takePickedFile({ target: picker }) {
  if (!(picker instanceof HTMLInputElement) || !picker.files?.length) return null;
  const file = picker.files[0];
  picker.value = "";
  return file;
}

/**
 * Say whether a key press is Enter. An Enter that only confirms a word in an input method does not count.
 * @param {KeyboardEvent} event
 */
export const isEnterKey = (event) => event.key === "Enter" && !event.isComposing;

/**
 * @typedef {<K extends keyof WindowEventMap>(
 *   target: EventTarget, type: K | (string & {}), handler: (event: WindowEventMap[K]) => unknown
 * ) => void} Listen
 */

/**
 * Return a function `on(target, type, handler)` that adds event listeners. All are removed when `signal` aborts.
 * @param {AbortSignal} signal
 * @returns {Listen}
 */
export const listenUntil = (signal) => (target, type, handler) =>
  target.addEventListener(type, /** @type {EventListener} */ (handler), { signal });

/**
 * Return a promise that resolves after so many milliseconds.
 * @param {number} ms
 */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Set an element's text, unless it has that text already: a screen reader would read it out again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Make `element` hold `html`, by updating its descendants in place. Replacing them would lose what is
 * typed, the keyboard's focus, and the tap of any finger that is down at that moment.
 * @param {Element} element
 * @param {string} html
 */
export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

/**
 * Make the children of `parent` equal those of `wantedParent`, pairing them by position. Each is updated in
 * place if it can be, so that it keeps its focus and any typed text.
 * @param {Element} parent
 * @param {Node} wantedParent
 */
function morphChildren(parent, wantedParent) {
  const wantedChildren = [...wantedParent.childNodes];
  while (parent.childNodes.length > wantedChildren.length) parent.lastChild?.remove();
  for (const [index, wanted] of wantedChildren.entries()) {
    const present = parent.childNodes[index];
    if (!present) parent.append(wanted);
    else if (present.isEqualNode(wanted)) continue;
    else if (!canMorphInto(present, wanted)) present.replaceWith(wanted);
    else if (present instanceof Element && wanted instanceof Element) morphElement(present, wanted);
    else present.nodeValue = wanted.nodeValue;
  }
}

/**
 * Say whether a node may be updated in place, and need not be replaced. A field with another id is
 * another field, and must not inherit what was typed.
 * @param {Node} present
 * @param {Node} wanted
 */
function canMorphInto(present, wanted) {
  if (present instanceof HTMLInputElement && wanted instanceof HTMLInputElement) return present.id === wanted.id;
  return present.nodeName === wanted.nodeName;
}

/**
 * Give an element the attributes and the children of `wanted`. Unlike replacing it, this keeps its focus.
 * @param {Element} present
 * @param {Element} wanted
 */
function morphElement(present, wanted) {
  if (present instanceof HTMLInputElement && wanted instanceof HTMLInputElement) morphFieldText(present, wanted);
  for (const name of present.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) present.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (present.getAttribute(name) !== value) present.setAttribute(name, value);
  }
  morphChildren(present, wanted);
}

/**
 * Give a field its new text, unless the player has changed the old one. The browser does not do this
 * itself: once a field has been typed in, it no longer follows its `value` attribute.
 * @param {HTMLInputElement} present
 * @param {HTMLInputElement} wanted
 */
function morphFieldText(present, wanted) {
  const isEditedByPlayer = present.value.trim() !== present.defaultValue;
  const hasNewText = present.defaultValue !== wanted.defaultValue;
  if (hasNewText && !isEditedByPlayer) present.value = wanted.defaultValue;
}
