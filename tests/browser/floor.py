"""Chromium, cut down to what Safari 17, Chrome 112 and Firefox 121 all have.

The lists follow MDN's browser-compat-data. Syntax cannot be taken away, so CSS nesting and
relative colours still work here, as does everything inside a worker.
"""

import json

_MISSING = {
    "Iterator.prototype": "drop every filter find flatMap forEach includes join map reduce some "
    "take toArray",
    "Array": "fromAsync",
    "ArrayBuffer.prototype": "detached maxByteLength resizable resize transfer "
    "transferToFixedLength",
    "Error": "captureStackTrace isError",
    "Intl": "DurationFormat Segmenter",
    "Intl.Locale.prototype": "getCalendars getCollations getHourCycles getNumberingSystems "
    "getTextInfo getTimeZones getWeekInfo variants",
    "JSON": "isRawJSON rawJSON",
    "Map": "groupBy",
    "Map.prototype": "getOrInsert getOrInsertComputed",
    "Math": "f16round sumPrecise",
    "Object": "groupBy",
    "Promise": "try withResolvers",
    "RegExp": "escape",
    "Set.prototype": "difference intersection isDisjointFrom isSubsetOf isSupersetOf "
    "symmetricDifference union",
    "Uint8Array": "fromBase64 fromHex",
    "Uint8Array.prototype": "setFromBase64 setFromHex toBase64 toHex",
    "WeakMap.prototype": "getOrInsert getOrInsertComputed",
    "AbortSignal": "any",
    "Blob.prototype": "bytes",
    "Document": "parseHTML parseHTMLUnsafe",
    "Document.prototype": "caretPositionFromPoint moveBefore startViewTransition",
    "Element.prototype": "checkVisibility computedStyleMap getHTML moveBefore "
    "scrollIntoViewIfNeeded setHTML setHTMLUnsafe",
    "HTMLElement.prototype": "hidePopover popover showPopover togglePopover",
    "ReadableStream.prototype": "values",
    "Response.prototype": "bytes",
    "ShadowRoot.prototype": "getHTML getSelection setHTML setHTMLUnsafe",
    "URL": "canParse parse",
    "URLSearchParams.prototype": "size",
    "window": "AsyncDisposableStack CloseWatcher DisposableStack Float16Array Iterator "
    "SuppressedError Temporal URLPattern cancelIdleCallback cookieStore navigation "
    "requestIdleCallback scheduler showOpenFilePicker showSaveFilePicker trustedTypes",
}
_MISSING_CSS = (
    r"light-dark\(|@starting-style|@scope|:popover-open|:user-(in)?valid|subgrid|"
    r"(anchor-name|field-sizing|scrollbar-(gutter|width)|text-wrap|transition-behavior)\s*:"
)
_SCRIPT = """(missing, missingCss) => {
  for (const [path, names] of Object.entries(missing)) {
    const owner = path.split(".").reduce((object, name) => object[name], window);
    for (const name of names.split(" ")) delete owner[name];
  }

  // Misspelt, a feature is as unknown as in an old browser, and any fallback takes its place.
  const late = new RegExp(missingCss, "g");
  const misspelt = (css) => css.replace(late, (name) => name.replace(/[a-z]/, "$&x"));
  for (const [owner, name] of [
    [CSS, "supports"],
    [CSSStyleSheet.prototype, "insertRule"],
    [CSSStyleSheet.prototype, "replaceSync"],
  ]) {
    const whole = owner[name];
    owner[name] = function (...given) {
      return whole.apply(this, given.map((css) => (typeof css === "string" ? misspelt(css) : css)));
    };
  }
  const cut = (root) => {
    for (const style of root.querySelectorAll("style")) {
      if (style.textContent.match(late)) style.textContent = misspelt(style.textContent);
    }
    for (const styled of root.querySelectorAll("[style]")) {
      const css = styled.getAttribute("style");
      if (css.match(late)) styled.setAttribute("style", misspelt(css));
    }
  };
  const watched = (root) => {
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver(() => cut(root)).observe(root, changes);
    return root;
  };
  watched(document);
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    return watched(attachShadow.call(this, options));
  };
}"""


def cut_down(context):
    """Remove what the oldest supported browsers lack from a context, from its next page on.

    Styles in a linked file are left whole.
    """
    context.add_init_script(f"({_SCRIPT})({json.dumps(_MISSING)}, {json.dumps(_MISSING_CSS)})")
