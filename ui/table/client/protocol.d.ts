// What passes between the client, its host and `answer` in ui/table/answering.py.

export type Tap = { do: string; [part: string]: unknown };
export type Kept = Record<string, unknown>;

export interface Request {
  /** A page's address, relative to any other: "./", "play?game=…". */
  address: string;
  /** Send the frame too. */
  whole?: boolean;
  /** This screen was up before the page was loaded again. */
  reloaded?: boolean;
  /** The version on screen, which need not be sent again. */
  known?: string;
  dialog?: string;
  /** It bears its `id` and its `device`, and counts once however often it is sent. */
  tap?: Tap;
  /** What the last answer asked the device to keep. */
  kept?: Kept;
  /** A panel's fields, and its buttons that were pressed since its last answer. */
  typed?: Record<string, string>;
  acts?: { act: string }[];
}

export interface Frame {
  html: string;
  /** Where this screen's requests go. */
  address: string;
  /** It covers the page, and follows what other screens do. */
  fills: boolean;
  /** The panel that is open at first. */
  opened: string;
  texts: Texts;
}

export type Texts = Record<string, string> & { waiting: Record<string, string> };

export interface Answer {
  frame?: Frame;
  html?: string;
  version?: string;
  kept?: Kept;
  /** An address to go to. */
  go?: string;
  /** A panel is done, and may leave a tap to send. */
  send?: { tap: Tap | null; name: string };
  /** What the address asked for, in place of a screen. */
  file?: MadeFile;
  /** Why a tap was refused, and whether that is because the game had moved on. */
  notice?: string;
  stale?: boolean;
  /** Not answered, so ask again: `trouble` is a sentence, and `lost` is the host's name for one. */
  trouble?: string;
  lost?: "away" | "unpaired";
}

export interface MadeFile {
  name: string;
  type: string;
  /** In Base64. */
  bytes: string;
  /** To send once the file has left. */
  tap?: Tap;
}

export interface Upload {
  file: Blob;
  signal: AbortSignal;
  /** Hears the share that has been sent. */
  onProgress(share: number): void;
}

export interface Host {
  /** Never rejects. With an `upload`, the request carries a file to read. */
  send(request: Request, upload?: Upload): Promise<Answer>;
  /** Whether it could go. An "aside" step takes this one's place, and "back" returns if it can. */
  navigate(address: string, step?: string): Promise<boolean>;
  speak(language: string): void;
  /** Its `send` takes no taps, so those that wait on this device are left alone. */
  onlyWatches?: boolean;
}

/** What outlasts the page. */
export interface Store {
  recall(key: string): unknown;
  keep(key: string, value: unknown): void;
  forget(key: string): void;
  keys(): string[];
}
