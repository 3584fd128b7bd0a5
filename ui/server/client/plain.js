// The host for a page without Streamlit. Such a page is for a device that may see one screen and ask
// for nothing else: a TV's scoreboard, or one side's secret on a phone. It polls its own address.

import { TableClient } from "../../table/client/table.js";
import { fetchAnswer } from "./transport.js";

/** @type {import("../../table/client/protocol.js").Host} */
const host = {
  onlyWatches: true,
  /**
   * Poll this read-only page's own address for its screen. The parameter `known` holds the version that is
   * shown, and also tells the server that a script is asking, and not a browser that loads the page.
   */
  send({ whole: wantsFrame, known: shownVersion = "" }) {
    const url = new URL(location.href);
    url.searchParams.set("known", wantsFrame ? "" : shownVersion);
    if (wantsFrame) url.searchParams.set("whole", "");
    return fetchAnswer(url.href);
  },
  navigate: async () => false,
  setLanguage() {},
};

new TableClient(host).open("", document.body);
