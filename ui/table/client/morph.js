/**
 * Make `element` hold `html`, keeping the elements that stay. Replacing them would lose what is
 * typed, the keyboard's focus, and the tap of any finger that is down at that moment.
 * @param {Element} element
 * @param {string} html
 */
export function morph(element, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  match(element, fresh.content);
}

/**
 * @param {Element} old
 * @param {Node} fresh
 */
function match(old, fresh) {
  const incoming = [...fresh.childNodes];
  while (old.childNodes.length > incoming.length) old.lastChild?.remove();
  for (const [index, node] of incoming.entries()) {
    const present = old.childNodes[index];
    if (!present) old.append(node);
    else if (present.isEqualNode(node)) continue;
    else if (!isSameThing(present, node)) present.replaceWith(node);
    else if (present instanceof Element && node instanceof Element) matchElement(present, node);
    else present.nodeValue = node.nodeValue;
  }
}

/**
 * A field with another id is another field, and must not inherit what was typed.
 * @param {Node} present
 * @param {Node} node
 */
function isSameThing(present, node) {
  if (present instanceof HTMLInputElement && node instanceof HTMLInputElement) return present.id === node.id;
  return present.nodeName === node.nodeName;
}

/**
 * Once it has been typed in, a field no longer follows its `value` attribute by itself.
 * @param {HTMLInputElement} present
 * @param {HTMLInputElement} node
 */
function matchText(present, node) {
  const isUntouched = present.value.trim() === present.defaultValue;
  if (isUntouched && present.defaultValue !== node.defaultValue) present.value = node.defaultValue;
}

/**
 * @param {Element} present
 * @param {Element} node
 */
function matchElement(present, node) {
  if (present instanceof HTMLInputElement && node instanceof HTMLInputElement) matchText(present, node);
  for (const name of present.getAttributeNames()) {
    if (!node.hasAttribute(name)) present.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (present.getAttribute(name) !== value) present.setAttribute(name, value);
  }
  match(present, node);
}
