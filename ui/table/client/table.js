// The client's entry point. A host makes one TableClient, and has it open one screen after another.

import { ClueCheckPanel } from "./clue_check.js";
import { find, findAll, pause } from "./dom.js";
import { DRAFT_KEY, Outbox, storedDraft } from "./outbox.js";
import { buildRoot, ScreenView } from "./screen_view.js";
import { store } from "./store.js";

/** @import { Host } from "./protocol.js" */
/** @import { PanelClasses } from "./panel.js" */

const RETRY_MS = 400;

/** The table on this device: the open screen, and the outbox, which outlasts each screen. */
export class TableClient {
  /** @type {ScreenView | null} */
  view = null;
  /** Goes up at each `open` and `close`, so that an earlier `open` that is still waiting gives up. */
  generation = 0;

  /**
   * Set up the table on this device, with no screen open yet. Unless the device only watches, as a TV does,
   * its outbox starts sending any stored taps, and passes each answer to whichever screen is open then.
   * @param {Host} host
   */
  constructor(host) {
    this.host = host;
    this.outbox = host.onlyWatches ? null : new Outbox(host.send, store);
    if (this.outbox) this.outbox.onAnswer = (queued, answer) => this.view?.taps.handleAnswer(queued, answer);
  }

  /**
   * Show the screen at an address in `parent`, and ask again until it comes. The present screen stays until then.
   * @param {string} address
   * @param {ParentNode} parent
   */
  async open(address, parent) {
    const reloaded = this.generation === 0 && wasPageReloaded();
    this.generation += 1;
    const { generation } = this; // A later `open` or `close` changes it, and so ends this one.
    while (generation === this.generation) {
      const answerCount = this.outbox?.answerCount;
      // `whole` asks for the screen's frame too, and `kept` is the device's draft.
      const request = { address, whole: true, reloaded, kept: storedDraft(store) };
      const { frame, ...firstAnswer } = await this.host.send(request);
      if (!frame) {
        await pause(RETRY_MS);
        continue;
      }
      const root = buildRoot(frame);
      const panelClasses = await loadPanelClasses(root);
      if (generation !== this.generation) return;

      const isOutOfDate = this.haveTapsOvertaken(answerCount);
      const { kept: draft } = firstAnswer;
      if (draft && !isOutOfDate) store.set(DRAFT_KEY, draft);
      this.view?.close();
      this.view = new ScreenView(root, frame, panelClasses, this.host, this.outbox);
      parent.append(root);
      this.view.start(firstAnswer);
      this.view.isCurrent = !isOutOfDate;
      return;
    }
  }

  /**
   * Say whether taps have made a screen out of date while it was on its way: one has been answered since it was
   * asked for, or a queued one is about to change the draft. If so, the screen is still shown, but its draft is not
   * stored and it is asked for again.
   * @param {number | undefined} earlierAnswerCount The outbox's count when the screen was asked for.
   */
  haveTapsOvertaken(earlierAnswerCount) {
    if (!this.outbox) return false;
    const wasTapAnswered = earlierAnswerCount !== this.outbox.answerCount;
    const willDraftChange = this.outbox.queue.some(({ keeps: usesDraft }) => usesDraft);
    return wasTapAnswered || willDraftChange;
  }

  /** Close the open screen, and give up on one that is being opened. Queued taps are still sent. */
  close() {
    this.generation += 1;
    this.view?.close();
    this.view = null;
  }
}

/**
 * Say whether this page came by a reload, and not by a link or Back. The table is told, since it keeps a
 * half-filled form after a reload, and starts a fresh one when the player arrives from elsewhere.
 */
function wasPageReloaded() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return navigation?.type === "reload";
}

/**
 * Return a map from each panel's element in a frame to the JavaScript class that runs that panel.
 *
 * The client knows no game, so a game's own panel, such as Duet's board editor, names its module in
 * data-script, and the class is imported from there. A panel that names none is the shared clue check.
 * The page has preloaded every module, so the import needs no network.
 * @param {HTMLElement} root The element that holds the frame's HTML.
 */
async function loadPanelClasses(root) {
  /** @type {PanelClasses} */
  const classes = new Map();
  for (const element of findAll(root, "[data-panel-name]")) {
    const modulePath = find(element, "[data-script]")?.dataset.script; // from ui/table
    if (modulePath) {
      const gameModule = await import(`../${modulePath}`);
      classes.set(element, gameModule.default);
    } else {
      classes.set(element, ClueCheckPanel);
    }
  }
  return classes;
}
