// Make `old` match `fresh`, keeping the elements that stay. Replacing them would lose the
// keyboard's focus, and the tap of any finger that is down at that moment.
function morph(old, fresh) {
  const incoming = [...fresh.childNodes];
  while (old.childNodes.length > incoming.length) old.lastChild.remove();
  incoming.forEach((node, index) => {
    const present = old.childNodes[index];
    if (!present) return old.append(node);
    if (present.isEqualNode(node)) return;
    if (present.nodeName !== node.nodeName) return present.replaceWith(node);
    if (node.nodeType !== Node.ELEMENT_NODE) {
      if (present.nodeValue !== node.nodeValue) present.nodeValue = node.nodeValue;
      return;
    }
    for (const name of present.getAttributeNames()) {
      if (name !== "open" && !node.hasAttribute(name)) present.removeAttribute(name);
    }
    for (const { name, value } of node.attributes) {
      if (present.getAttribute(name) !== value) present.setAttribute(name, value);
    }
    morph(present, node);
  });
}
