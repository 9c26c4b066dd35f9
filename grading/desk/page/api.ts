// What the server sends. Points are in hundredths.

export interface Start {
  assignment: string;
  folder: string;
  checks: string[];
  student: string;
  shows_all: boolean;
  is_reversed: boolean;
  is_anonymous: boolean;
  by: string;
}

export interface Rule {
  id: string;
  rule: string;
  points: number;
  veto: boolean;
  manual: boolean;
  is_penalty: boolean;  // Its points are per cent off.
}

export interface Row {
  key: string;
  name: string;
  marker: string;
  score: number;
  pending: number;
  most: number;
  // A letter for each rule. w waits for a person, and r for a regrade. Playgrade passed p, failed
  // f and skipped s. A person passed P, failed F and gave part to H. v is a veto that is waived, as
  // there is no source for it to look at. There is nothing to decide at a -.
  states: string;
  is_final: boolean;
  revision: number;
}

export interface Comment {
  id: string;
  check: string;
  text: string;
  points: number;
  uses: number;
}

export interface Errand {
  kind: 'game'|'regrade';
  key: string;
  state: 'waiting'|'running'|'done'|'failed';
  failure: string;
}

export interface Changes {
  revision: number;
  rules: Rule[]|null;  // If there are any, `rows` is the whole class.
  rows: Row[];
  comments: Comment[];
  visitors: Array<{name: string; key: string}>;
  errands: Errand[];
}

export interface Mark {
  passes: boolean;
  points: number|null;  // Before those of its comments.
  note: string;
  comments: string[];
  // What set the value that its comments count from.
  start: 'person'|'verdict'|'comments';
  by: string;
}

export interface Markable {
  mark: Mark|null;
  note: string;  // The mark's, or one that outlasted its mark.
  seen: string;  // Sent with a new mark, which is refused if the item has changed since.
  in_doubt: boolean;
}

export interface Finding extends Markable {
  verdict: 'pass'|'fail'|'review'|'skipped'|'error';  // Playgrade's own.
  message: string;
  measured: Array<[string, string]>;
  notes: string[];
  earned: number;
  can_run: boolean;
  has_replay: boolean;
}

export interface LineComment extends Markable {
  file: string;
  line: number;
}

export interface Case {
  key: string;
  detail: string;
}

export interface Details {
  key: string;
  revision: number;
  work: string;
  refusal: string;
  findings: Record<string, Finding>;
  adjustment: Markable;
  lines: LineComment[];
  blank: string;  // The `seen` of a line with no comment.
  holdups: Case[];
}

export interface WorkFile {
  name: string;
  way: 'source'|'text'|'markdown'|'document'|'picture'|'video'|'other';
  bytes: number;
}

export interface Work {
  files: WorkFile[];
  warning: string;
}

export interface HoldupGroup {
  cause: string;
  meaning: string;
  remedy: 'settle'|'grade'|'mark';
  is_about_marks: boolean;
  is_accepted: boolean;
  cases: Case[];
}

export interface Holdups {
  groups: HoldupGroup[];
  findings: Array<{check: string; message: string; key: string; count: number}>;
}

export interface Pair {
  keys: string[];
  percent: number;
}

// A match is two of these, one in each submission.
export interface Passage {
  file: string;
  first: number;
  last: number;
}

export class Refused extends Error {
  constructor(message: string, readonly status: number) { super(message); }
}

// Whether the server refused because someone else has just changed the same thing.
export function isConflict(error: unknown): error is Refused {
  return error instanceof Refused && error.status === 409;
}

type Query = Record<string, string>;

export function address(path: string, query: Query = {}): string {
  return `api/${path}?${new URLSearchParams(query)}`;
}

async function answer<T>(url: string, options?: RequestInit): Promise<T> {
  const silence = () => {
    throw new Refused('The desk did not answer.', 0);
  };
  const response = await fetch(url, options).catch(silence);
  const text = await response.text().catch(silence);
  if (!response.ok) throw new Refused(text, response.status);
  return JSON.parse(text);
}

export function get<T>(path: string, query: Query = {}): Promise<T> {
  return answer(address(path, query));
}

export function post<T>(path: string, body: object): Promise<T> {
  const headers = {'Content-Type': 'application/json'};
  return answer(`api/${path}`, {method: 'POST', headers, body: JSON.stringify(body)});
}

const recent = new Map<string, Promise<unknown>>();

// As get(), for what stays the same as long as `version` does.
export function recall<T>(version: string, path: string, query: Query): Promise<T> {
  const mostKept = 40;
  const key = version + address(path, query);
  const found = recent.get(key) ?? get<T>(path, query);
  recent.delete(key);
  recent.set(key, found);
  found.catch(() => recent.delete(key));
  if (recent.size > mostKept) recent.delete(recent.keys().next().value);
  return found as Promise<T>;
}
