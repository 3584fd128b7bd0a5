// Where the pad meets Streamlit. The selectors here are Streamlit's own, and tests watch them.

const isStreamlitConnected = () => Boolean(document.querySelector('[data-test-connection-state="CONNECTED"]'));

// Streamlit's "Connection error" dialog would make the pad deaf just when taps must wait.
function ignoreStreamlitsDialogs() {
  const watcher = new MutationObserver(() => document.querySelector('.stDialog [aria-label="Close"]')?.click());
  watcher.observe(document.body, { childList: true });
  return () => watcher.disconnect();
}

const pads = new WeakMap();

// Streamlit calls this again on each rerun. A pad that is already up keeps itself current.
export default function mount({ parentElement, data, setTriggerValue }) {
  let pad = pads.get(parentElement);
  if (!pad?.root.isConnected || pad.url !== data.url || pad.watch !== data.watch) {
    pad?.close();
    pads.set(parentElement, (pad = new Pad(parentElement, data)));
  }
  pad.leave = (where) => setTriggerValue("go", where);
  pad.goOnAfterReload();
  return () => setTimeout(() => pad.root.isConnected || pad.close());
}
