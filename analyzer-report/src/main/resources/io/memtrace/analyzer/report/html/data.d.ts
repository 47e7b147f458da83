// The data that ProcessData.java and PathRows.java write. Times are nanoseconds from a process's start.

interface ReportData {
  space: string | null;
  metric: string | null;
  processes: Process[];
}

interface Process {
  name: string;
  start: string;
  startNanosOfMilli: number;
  duration: number;
  /** Its files and its host. */
  origin: string;
  exact: boolean;
  fidelity: "exact" | "totals only" | "NOT EXACT";
  verdict: Verdict | null;
  breakdown: Breakdown | null;
  sites: Site[];
  light: boolean;
  warnings: { code: string; message: string }[];
  notes: string[];
  /** These two serve if there is no space. */
  metric: string;
  metrics: Metric[];
  /** Highest first. */
  spaces: Space[];
  lines: Line[];
  gaps: { cause: "events-missing" | "totals-only"; from: number; to: number }[];
  failureCount: number;
  failures: Failure[];
  rest: { limits: string; sheets: Sheet[]; notes: string[] };
  containerLimit?: number;
  unreadPeak?: UnreadPeak;
  /** A parent comes before its children. */
  paths: Path[];
}

/** A peak of resident size that is above every reading, and the time within which it was reached. */
interface UnreadPeak {
  bytes: number;
  from: number;
  to: number;
}

interface Verdict {
  headline: string;
  /** The growing ones first. */
  findings: Finding[];
  notes: string[];
  nextStep: string | null;
}

interface Finding {
  amount: string;
  /** Whether the amount is its growth, and not its size. */
  grown: boolean;
  growing: boolean;
  leading: boolean;
  what: string;
  detail: string;
  /** Empty if nothing needs doing. */
  advice: string;
  space: string | null;
  /** Innermost first. */
  stack: string[];
}

/** Resident size by kind, from the bottom up, with a value for each time. */
interface Breakdown {
  times: number[];
  kinds: { key: string; name: string; values: number[] }[];
}

interface SiteName {
  label: string;
  notes: string[];
}

interface Site extends SiteName {
  /** Its place in `paths`. */
  path: number;
  estimated: boolean;
  growing: boolean;
}

interface Metric {
  key: string;
  meaning: string;
  perSpace: boolean;
}

type Figures = Partial<Record<string, number>>;

interface Space {
  name: string;
  /** Its key in a path's `spaces`. */
  key: string;
  complete: boolean;
  totalsOnly: boolean;
  sampled: boolean;
  growing: boolean;
  /** If not, its first state only stands for the time before the first checkpoint. */
  knowsStart: boolean;
  metric: string;
  metrics: Metric[];
  /** Of a space of mappings, at the end. */
  resident?: number;
  /** At the end, largest first. */
  libraries: Part[];
  /** Of `mapped:file`, with the most resident first. */
  files: Part[];
  figures: Figures;
  peakTime?: number;
  curve: Curve;
  states: State[];
}

interface Part {
  name: string;
  live: number;
  resident: number | null;
}

interface Curve {
  times: number[];
  values: number[];
}

interface Line {
  kind: "resident" | "heap_committed" | "device_used";
  of: string;
  curve: Curve;
}

interface State {
  time: number;
  until: number;
  live: number;
  /** Pairs: how far on the next path is in `paths`, and how much more it holds than in the last state. */
  changes: number[];
  /** Likewise for `sites`. They are right only in a state in which a checkpoint was taken. */
  siteChanges: number[];
  atCheckpoint: boolean;
}

interface Holder {
  path: string;
  site?: SiteName | null;
  live: number;
  estimated?: boolean;
  growing?: boolean;
}

interface Failure {
  time: number;
  path: string;
  space: string;
  bytes: number;
  live: number;
  /** Its place in the space's `states`, or -1. */
  state: number;
  holders: Holder[];
}

interface Sheet {
  title: string;
  columns: string[];
  rows: { label: string; role: string; amounts: { bytes: number; text: string }[] }[];
}

type Reading = "cpu_hwm" | "cpu_delta" | "gpu_usage" | "gpu_delta" | "heap_allocated";

/** A figure of 0 is left out. A reading is left out only if it was not taken. */
interface Path
  extends Partial<Record<Reading, number>>, Partial<Record<`${Reading}_partial`, true>> {
  label: string;
  /** -1 at the top. */
  parent: number;
  frame?: true;
  folded?: true;
  calls?: number;
  duration?: number;
  /** For a frame at which a stack ends: its place in `sites`. */
  site?: number;
  /** Beside the figures, `estimated` is 1 where they rest on sampling. */
  spaces: Partial<Record<string, Figures>>;
  growing?: Partial<Record<string, "itself" | "below">>;
  copies?: Partial<Record<string, { calls: number; bytes: number }>>;
}
