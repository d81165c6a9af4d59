// What Python sends (lsq/session/payload.py), and the shapes that the modules share.

type Role = "x" | "y" | "sigma";
type Cells = Partial<Record<Role, string>>;
type Settings = {
  lang: string | null;
  notation: string;
  step: string;
  mine: boolean;
  hidden: boolean;
  whole: boolean;
  operations: boolean;
};

type Edit =
  | { type: "put"; rows: [number, Cells][]; pin?: boolean }
  | { type: "remove"; id: number }
  | { type: "rename"; role: Role; name: string }
  | { type: "aim"; x: string; y: string; slope: string; lent: boolean }
  | { type: "flatten"; along: string }
  | { type: "set"; settings: Partial<Settings> }
  | { type: "example"; name: string; lang: string }
  | { type: "open"; saved: string }
  | { type: "clear"; sigma?: boolean }
  | { type: "restart" | "finish" }
  | { type: "predict"; guess?: number };

/** One undo step. `drawn` edits were made on a plot, so their text is plain and can be previewed. */
type Gesture = {
  number: number;
  edits: Edit[] | "undo" | "redo" | "share" | "unshare" | "next" | "back" | { query: string; afresh: boolean };
  drawn: boolean;
};

/** Means are measured from the table's origin, like every coordinate in the browser. */
type Sums = { n: number; mx: number; my: number; Cxx: number; Cxy: number; Cyy: number };
type Point = { id: number; x: number; y: number };
type Line = { x: number; y: number; slope: number };
type Span = [number, number];

type Table = {
  names: Cells;
  ids: number[];
  cells: Partial<Record<Role, string[]>>;
  points: [id: number, x: number, y: number][];
  draggable: boolean;
  origin: { x: string; y: string };
  sums: Sums | null;
  far: boolean;
  example: string | null;
};

/** Work as Python gives it to be stored (lsq/session/records.py). `saved` names its columns by their digests. */
type Work = { saved: string; columns: string[]; digest: string; own: boolean; label: string; detail: string };
/** Each column's JSON, by its digest. */
type Columns = Record<string, string>;
/** `through` is the number of the last gesture that it holds. Only the first release's records have `unsent`. */
type Stored = Work & { id: string; time: number; through: number; replaced?: boolean; unsent?: Gesture[] };

type Payload = {
  record: Work;
  replaced: Work[];
  /** Those that the browser did not say it held. */
  columns: Columns;
  page: string;
  /** What the address should name. */
  place: Record<string, string>;
  connection: number;
  share: { url: string; qr: string; file: string; contents: string; note: string } | null;
  example: string | null;
  /** The board shows an exercise in place of the student's own work. */
  lent: boolean;
  /** Whether to offer the student their own work back. */
  borrowed: boolean;
  presentable: boolean;
  trial: {
    stage: string;
    guess: number | null;
    right: number | null;
    count: string;
    question: string;
    options: string[];
    words: string;
    headroom: number[];
  } | null;
  token: string;
  restored: boolean;
  acknowledged: Record<string, number>;
  lang: string;
  words: Record<string, string>;
  slopeFirst: boolean;
  settings: Settings;
  canUndo: boolean;
  canRedo: boolean;
  refusal: string;
  table: Table;
  faults: [id: number, role: Role, message: string][];
  faultCount: number;
  mine: Line;
  numbers: Record<string, { value: string; text: string; exact: boolean } | undefined>;
  digits: number;
  remark: string;
  aside: string;
};

/** What a page asks of a view (lsq/ui/component.py). */
type Options = {
  picture: string;
  explore?: boolean;
  gauges?: boolean;
  caption?: string;
  rival?: Line;
  /** No numbers and no fit, for guessing by eye. */
  blind?: boolean;
  steps: [name: string, label: string, title: string][];
  files: [id: string, name: string, base64: string][];
};
type View = { element: HTMLElement; draw: (options: Options) => void };
type Formula = (sums: Sums & { gap: number; b2: number }) => number;

declare const Plotly: { toImage: (chart: Element, options: object) => Promise<string> };
