// Where the marker is, and the link to it.
import {Details, Finding, Row, Rule} from './api';
import {choice, chosenRules, isChosen, isDue, Item, placeOfRule, rankChecks, step} from './queue';
import {announceChange, detailsOf, rowOf, store} from './store';

export interface Open extends Item {
  row: Row;
  rule: Rule;
  details: Details;
  finding: Finding;
}

export type Sheet = ''|'holdups'|'similar';

export const place = {
  open: null as Open | null,  // None at the end of the queue.
  sheet: '' as Sheet,
  // The item as the marker last saw it on purpose. What others do meanwhile is shown at once, but
  // only a second press of a key overrules it.
  seen: '',
  visit: 0,  // Counts arrivals.
};

const trail: Item[] = [];

export function linkTo({key, check}: Item): string {
  const query = new URLSearchParams({check, student: key});
  if (choice.byStudent) query.set('by', 'student');
  return `#${query}`;
}

export async function load({key, check}: Item): Promise<Open> {
  const details = await detailsOf(key);
  const [row, rule] = [rowOf(key), store.rules[placeOfRule(check)]];
  if (!row || !rule) throw new Error('That student or check is not in these results.');
  const finding = details.findings[check];
  if (!finding) throw new Error('This student was graded by an older rubric. Grade again.');
  return {key, check, row, rule, details, finding};
}

export function showSheet(sheet: Sheet): void {
  place.sheet = sheet;
  history.replaceState(null, '', sheet ? `#${sheet}` : place.open ? linkTo(place.open) : '#');
  announceChange();
}

export async function goTo(item: Item|null, leavesTrail = true): Promise<void> {
  const open = item && await load(item);
  if (place.open && leavesTrail) trail.push({key: place.open.key, check: place.open.check});
  Object.assign(place, {open, seen: open?.finding.seen ?? '', visit: place.visit + 1});
  store.at = open?.key ?? '';
  showSheet('');
}

// The item as it is now, for a dialog that was opened on it and must never reach another.
export function stillOpen({key, check}: Item): Open {
  if (place.open?.key === key && place.open.check === check) return place.open;
  throw new Error('The page has moved to another item, so nothing was marked.');
}

// Takes in what has changed about the item that is open.
export async function reload(): Promise<void> {
  const {open, visit} = place;
  if (!open || rowOf(open.key)?.revision === open.details.revision) return;
  const fresh = await load(open).catch(() => open);
  if (place.visit !== visit || fresh.details.revision <= (place.open?.details.revision ?? 0))
    return;
  place.open = fresh;
  announceChange();
}

export function goOn(leavesGroup = false): Promise<void> {
  if (!place.open) rankChecks();
  return goTo(step(place.open, 1, isDue, leavesGroup));
}

export async function goBeside(way: 1|- 1): Promise<void> {
  const item = step(place.open, way, isChosen);
  if (item) await goTo(item);
}

export function goBack(): Promise<void> {
  const item = trail.pop();
  return item ? goTo(item, false) : goBeside(-1);
}

// At the first thing of theirs that waits, unless the marker is going check by check.
export function goToStudent(
    key: string, check = choice.byStudent ? '' : place.open?.check): Promise<void> {
  const states = [...rowOf(key)?.states ?? ''];
  const rules = chosenRules();
  const first = rules.find(rule => isDue(states[rule])) ??
      rules.find(rule => isChosen(states[rule])) ?? rules[0];
  return goTo({key, check: check || (store.rules[first ?? 0]?.id ?? '')});
}

export async function followLink(): Promise<void> {
  const hash = location.hash.slice(1);
  const query = new URLSearchParams(hash);
  const key = query.get('student');
  if (key) {
    choice.byStudent = query.get('by') === 'student';
    return goToStudent(key, query.get('check') ?? '');
  }
  if (place.visit === 0) await goOn();
  if (hash === 'holdups' || hash === 'similar') showSheet(hash);
}
