// The fleet page's data, which is what `memtrace fleet --format json` writes.

interface FleetData {
  summary: string;
  outlier_rule: string;
  resident?: { lowest: number; median: number; p90: number; highest: number };
  processes: FleetProcess[];
  holders: FleetHolder[];
  outliers: { source: string; host?: string; finding: FleetFinding; median: number }[];
  skipped: { source: string; reason: string }[];
}

type FleetVerdict = "outlier" | "growing" | "shared-leak" | "not-compared" | "ordinary";

interface FleetProcess {
  source: string;
  host?: string;
  pid?: number;
  age_ns: number;
  ended?: string;
  verdict: FleetVerdict;
  summary: string;
  resident: { last?: number };
  finding?: FleetFinding;
  verdict_finding?: FleetFinding;
  warnings: { message: string }[];
}

interface FleetFinding {
  cause: string;
  space?: string;
  library?: string;
  path?: string[];
  site?: string;
  last_seen?: string;
  name?: string;
  now: number;
  basis: string;
  estimated?: boolean;
  what: string;
  detail?: string;
  advice: string;
}

interface FleetHolder {
  processes: number;
  median: number;
  highest: number;
  highest_source: string;
  total: number;
  basis: string;
  estimated?: boolean;
  growing_in: number;
  growth_bytes_per_second?: number;
  shared_leak: boolean;
  maybe_garbage?: boolean;
  what: string;
  advice: string;
}
