// What passes between the client, its host and the table's one function, `answer`, in Python.
// README.md has the other half of the protocol: the data- attributes in the table's HTML.

/** What the player did: `do` names the action, and the other parts depend on it. */
export type Tap = { do: string; [part: string]: unknown };

/** A half-filled form, such as the set-up. The device stores it and sends it back, so the table needs no session. */
export type Draft = Record<string, unknown>;

export interface Request {
  /** A screen's address, relative to any other: "./", "play?game=…". */
  address: string;
  /** Whether to send the frame too, as when a screen opens. */
  whole?: boolean;
  /** Whether this screen was up before the page was loaded again. */
  reloaded?: boolean;
  /** The version on screen, whose HTML need not be sent again. */
  known?: string;
  /** The dialog to draw over the screen. */
  dialog?: string;
  /** A tap has an `id` and a `device`, and counts once however often it is sent. */
  tap?: Tap;
  /** The draft that the last answer gave the device. */
  kept?: Draft;
  /** A panel's fields. */
  typed?: Record<string, string>;
  /** A panel's buttons that were pressed since its last answer. */
  acts?: { act: string }[];
}

/** What surrounds a screen, and is sent once. */
export interface Frame {
  html: string;
  /** Where this screen's requests go. */
  address: string;
  /** Whether the screen covers the page, and follows what other devices do. */
  fills: boolean;
  /** The panel that is open at first. */
  opened: string;
  texts: Texts;
}

/** The sentences that the client says, by key. `waiting` has one for each plural form. */
export type Texts = Record<string, string> & { waiting: Record<string, string> };

export interface Answer {
  frame?: Frame;
  /** The screen. It is left out if the client has this version already. */
  html?: string;
  version?: string;
  /** The draft for the device to store. */
  kept?: Draft;
  /** An address to go to. */
  go?: string;
  /** A panel is done, and may leave a tap to send. */
  send?: { tap: Tap | null; name: string };
  /** The file that the address asked for, in place of a screen. */
  file?: EncodedFile;
  /** Why a tap was refused. */
  notice?: string;
  /** Whether it was refused because the game had moved on. */
  stale?: boolean;
  /** Why the table could not answer. The client asks again. */
  trouble?: string;
  /** Set by the host when the request did not reach the table. The client asks again. */
  lost?: "away" | "unpaired";
  /** Set by the pocket on the screen that it shows while Python starts: a sentence that says so. */
  starting?: string;
}

export interface EncodedFile {
  name: string;
  type: string;
  /** In Base64. */
  bytes: string;
  /** A tap to send once the file has left the device. */
  tap?: Tap;
}

export interface Upload {
  file: Blob;
  signal: AbortSignal;
  /** Is called with the share that has been sent, from 0 to 1. */
  onProgress(share: number): void;
}

/** What the client needs from the page that it runs in. */
export interface Host {
  /** Send a request to the table. This never rejects. With an `upload`, the request carries a file to read. */
  send(request: Request, upload?: Upload): Promise<Answer>;
  /**
   * Go to an address, and return whether that was possible. The `historyAction` "aside" replaces this
   * entry of the browser's history, and "back" returns to the one before if it can.
   */
  navigate(address: string, historyAction?: string): Promise<boolean>;
  /** Change this device's language, and reload the page in it. */
  setLanguage(language: string): void;
  /** Whether `send` takes no taps. The taps that are queued on this device are then left alone. */
  onlyWatches?: boolean;
}

/** Values that outlast the page. */
export interface Store {
  get(key: string): unknown;
  set(key: string, value: unknown): void;
  remove(key: string): void;
  keys(): string[];
}
