// The class, kept in step with the gradebook.
import {Changes, Comment, Details, Errand, get, recall, Row, Rule, Start} from './api';

export const store = {
  start: {} as Start,
  me: '',
  at: '',  // The student on this screen.
  revision: -1,
  rules: [] as Rule[],
  rows: [] as Row[],
  places: new Map<string, number>(),  // In `rows`, by key.
  comments: [] as Comment[],
  visitors: [] as Changes['visitors'],
  errands: [] as Errand[],
};

const listeners: Array<() => void> = [];
let lastRest = '';
let asked = 0;
let taken = 0;

export function onChange(listener: () => void): void { listeners.push(listener); }

export function announceChange(): void {
  for (const listener of listeners) listener();
}

export function rowOf(key: string): Row|undefined {
  return store.rows[store.places.get(key) ?? -1];
}

export async function catchUp(): Promise<void> {
  const turn = ++asked;
  const since = store.revision < 0 ? '' : String(store.revision);
  const changes = await get<Changes>('class', {since, by: store.me, at: store.at});
  if (turn < taken || changes.revision < store.revision) return;
  taken = turn;
  const {revision, rules, rows, comments, visitors, errands} = changes;
  if (rules) {
    Object.assign(
        store, {rules, rows, places: new Map(rows.map((row, place) => [row.key, place]))});
  } else {
    for (const row of rows) store.rows[store.places.get(row.key) ?? -1] = row;
  }
  Object.assign(store, {revision, comments, visitors, errands});
  const others = visitors.filter(visitor => visitor.name !== store.me);
  const rest = JSON.stringify([revision, comments, others, errands]);
  if (rest !== lastRest) announceChange();
  lastRest = rest;
}

// The other markers at the desk, or only those who have this student open.
export function otherMarkers(key?: string): string[] {
  return store.visitors.filter(one => one.name !== store.me && one.key === (key ?? one.key))
      .map(one => one.name);
}

export function detailsOf(key: string): Promise<Details> {
  return recall(String(rowOf(key)?.revision), 'student', {student: key});
}

// Whether a mark has cleared the way for a check that was skipped.
export function hasChecksToRun(): boolean {
  return store.rows.some(row => row.states.includes('r'));
}

export function commentsOn(check: string): Comment[] {
  return store.comments.filter(comment => comment.check === check);
}
