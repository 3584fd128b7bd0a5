// Tells a browser that it is too old, or else gives it the one polyfill that it may need.
// The oldest browsers must parse this file too, so it has no arrow, const, let or template string.
(function floor() {
  /** Say whether the browser has what no polyfill can give: the regex flag `v` for Streamlit, and `:has()`. */
  function isNewEnough() {
    return "unicodeSets" in RegExp.prototype && CSS.supports("selector(:has(a))");
  }

  /** Replace the page with a sentence that says the browser is too old. Python has put it on this script's element. */
  function sayTooOld() {
    document.body.style.cssText = "margin: 2em; font: 1.3em/1.4 sans-serif";
    document.body.textContent = document.getElementById("floor").getAttribute("data-too-old");
  }

  /** Stand in for `Iterator.toArray`, which Streamlit calls as it loads. Safari has it from 18.4, Chrome from 122. */
  function toArray() {
    return Array.from(this);
  }

  if (!isNewEnough()) {
    document.addEventListener("DOMContentLoaded", sayTooOld);
  } else if (![].keys().toArray) {
    // Two steps up from any built-in iterator is the prototype that they all share.
    Object.defineProperty(Object.getPrototypeOf(Object.getPrototypeOf([].keys())), "toArray", {
      value: toArray,
      writable: true,
      configurable: true,
    });
  }
})();
