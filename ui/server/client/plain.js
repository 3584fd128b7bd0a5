// The host for a page without Streamlit. Such a page is for a device that may see one screen and ask
// for nothing else: a TV's scoreboard, or one side's secret on a phone. It polls its own address.

import { TableClient } from "../../table/client/table.js";
import { fetchAnswer } from "./transport.js";

/** @type {import("../../table/client/protocol.js").Host} */
const host = {
  onlyWatches: true,
  /** Ask this page's own address for its screen. The parameter `known` tells the server that a script is asking. */
  send({ whole, known = "" }) {
    const url = new URL(location.href);
    url.searchParams.set("known", whole ? "" : known);
    if (whole) url.searchParams.set("whole", "");
    return fetchAnswer(url.href);
  },
  navigate: async () => false,
  setLanguage() {},
};

new TableClient(host).open("", document.body);
