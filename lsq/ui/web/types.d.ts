// What Python sends (lsq/ui/payload.py), and the shapes that the modules share.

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
  | { type: "clear" | "restart" | "finish" }
  | { type: "predict"; guess?: number };

/** One undo step. `drawn` edits were made on a plot, so their text is plain and can be previewed. */
type Gesture = {
  number: number;
  edits: Edit[] | "undo" | "redo" | "share" | "unshare" | "next" | "back";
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

/** A tab's record in browser storage: Python's saved form, and the edits that it had not yet seen. */
type Stored = {
  saved: string;
  link: string;
  label: string;
  digest: string;
  own: boolean;
  time: number;
  gestures: Edit[][];
};

type Payload = {
  /** `saved` is null if the work is too large to store. */
  record: { saved: string | null; link: string; label: string; digest: string; own: boolean; untouched: boolean };
  share: { url: string; qr: string; file: string; note: string } | null;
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
