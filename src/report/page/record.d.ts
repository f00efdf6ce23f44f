// What the page reads of a hunt's record. docs/state.md and docs/results.md describe the fields.

type Content = Node | string | null | false | Content[];
type Tone = "bad" | "good" | "warn" | "plain";

interface FaultLocation {
  file: string;
  line: number;
  score: number;
  note: string;
}

interface Excerpt {
  file: string;
  lines: [number, string][];
}

interface Patch {
  kind: "source" | "rule";
  summary: string;
  diff: string;
}

interface Finding {
  kind: "fault" | "missing constraint" | "unjudged";
  number: number;
  title: string;
  /** The number of the finding whose card shows this one. A record of an earlier release lacks these. */
  entry?: number;
  entry_title?: string;
  entry_confirmed?: boolean;
  interaction: string[];
  equivalents: string[][];
  rivals: string[][];
  exists_under: string[];
  columns: number[];
  confirmed: boolean;
  accepted: boolean;
  reason: string;
  phase: "build" | "test";
  tests: string[];
  signature: string;
  error_lines: string;
  constraint?: string;
  reproduce: string;
  /** The optional fields are absent from the records of older releases. */
  run_errors?: string[];
  difference?: string;
  alike?: { file: string; line: number }[];
  new?: boolean | null;
  changed_line?: { file: string; line: number } | null;
  mend?: string;
  patches?: Patch[];
  command?: string;
  explanation?: { file: string; line: number; text: string }[];
  configuration: string[];
  log: string;
  untestable: number;
  failing_configurations: number;
  runs: number[];
  narrowing: { run: number; failed: boolean; shared: number; candidates: number | null }[];
  locations: FaultLocation[];
  source: Excerpt[];
}

interface Run {
  id: number;
  selected: string;
  verdict: "passed" | "partial" | "failed" | "rejected" | "unjudged" | "flaky" | "skipped";
  outcome: string;
}

interface AcceptedFault {
  title: string;
  line: number;
}

interface HuntRecord {
  version: string;
  project: string;
  verdict: "passed" | "incomplete" | "failed" | "undecided";
  totals: string;
  gaps?: { what: string; next: string }[];
  findings: Finding[];
  features: string[];
  runs: Run[];
  tests: { name: string; passed: number; failed: number; flaky?: number; unjudged: number; seconds: number }[];
  saved: { earlier: number; not_concerned: number; repeats: number };
  risk_drawing: string | null;
  hunt: {
    builds: number;
    tests_run: number;
    stopped_by: string | null;
    not_run: { tests: number };
    flaky: { test: string; signature: string; configurations: number; runs?: number[]; log?: string }[];
    false_passing: { name: string; configuration: string[]; fault: number; proven: boolean; reasons: string[] }[];
    without_effect?: string[];
    accepted_gone: AcceptedFault[];
    accepted_unchecked: AcceptedFault[];
    risk: { k: number; played: number; sequences: number; relative: number; exact: boolean } | null;
  };
}
