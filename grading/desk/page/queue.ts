// Which items a marker has chosen to go through, and in what order.
import {Row} from './api';
import {store} from './store';

export interface Item {
  key: string;
  check: string;
}

// The letters of Row.states that each takes in.
export const filters = {
  'For a person': 'wPFH',
  'All verdicts': 'wvPFHpf',
  'Failed': 'fF',
  'Marked': 'PFH',
};

export const choice = {
  byStudent: false,
  filter: 'For a person' as keyof typeof filters,
  checks: [] as string[],  // If any, only these.
  search: '',
  onlyMine: true,
  isReversed: false,
};

export function waits(state = '-'): boolean { return state === 'w'; }

export function isChosen(state = '-'): boolean { return filters[choice.filter].includes(state); }

// Whether going on stops there. What another marker has decided is passed over.
export function isDue(state = '-'): boolean {
  return choice.filter === 'For a person' ? waits(state) : isChosen(state);
}

export function hasShare(): boolean { return store.rows.some(row => row.marker === store.me); }

function plain(text: string): string {
  return text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '').toLowerCase();
}

export function chosenRows(): Row[] {
  const words = plain(choice.search).split(/[\s,]+/).filter(word => word);
  const onlyMine = choice.onlyMine && words.length === 0 && hasShare();
  const rows = store.rows.filter(
      row => (!onlyMine || row.marker === store.me || !row.marker) &&
          words.every(word => plain(`${row.key} ${row.name}`).includes(word)));
  return choice.isReversed ? rows.reverse() : rows;
}

let lateComers = new Set<string>();

// Puts last the checks that hold up no score.
export function rankChecks(): void {
  const holdsUp = (place: number) =>
      store.rows.some(row => row.states[place] === 'w' && !row.is_final);
  const isIdle = (place: number) =>
      store.rows.some(row => waits(row.states[place])) && !holdsUp(place);
  lateComers = new Set(store.rules.filter((_, place) => isIdle(place)).map(rule => rule.id));
}

// As places in the rules, in the rubric's order.
export function chosenRules(): number[] {
  return [...store.rules.keys()].filter(
      place => choice.checks.length === 0 || choice.checks.includes(store.rules[place]?.id ?? ''));
}

export function placeOfRule(check?: string): number {
  return store.rules.findIndex(rule => rule.id === check);
}

// The nearest item that way whose state is `wanted`. With no item, the first of all.
export function step(
    from: Item|null, way: 1|- 1, wanted: (state?: string) => boolean, leavesGroup = false): Item|
    null {
  const rows = chosenRows();
  const isLate = (place: number) => Number(lateComers.has(store.rules[place]?.id ?? ''));
  const rules = chosenRules().sort((left, right) => isLate(left) - isLate(right));
  const row = rows.findIndex(one => one.key === from?.key);
  const rule = rules.indexOf(placeOfRule(from?.check));
  const [group, member, size] =
      choice.byStudent ? [row, rule, rules.length] : [rule, row, rows.length];
  let at = group < 0 ? -1 : group * size + (leavesGroup ? size - 1 : member);
  for (at += way; at >= 0 && at < rows.length * rules.length; at += way) {
    const [outer, inner] = [Math.floor(at / size), at % size];
    const found = rows[choice.byStudent ? outer : inner];
    const place = rules[choice.byStudent ? inner : outer] ?? -1;
    if (found && wanted(found.states[place]))
      return {key: found.key, check: store.rules[place]?.id ?? ''};
  }
  return null;
}

// How many of some rows are in any of the states, on any of the rules.
export type Tally = (states: string, rules: number[]) => number;

// In one pass, as a large class has a hundred thousand states and is counted at every key.
export function tallyOf(rows: Row[]): Tally {
  const letters = 128;
  const counts = new Int32Array(store.rules.length * letters);
  for (const {states} of rows) {
    for (let rule = 0; rule < states.length; ++rule) {
      const at = rule * letters + states.charCodeAt(rule);
      counts[at] = (counts[at] ?? 0) + 1;
    }
  }
  return (states, rules) => rules
                                .flatMap(
                                    rule => [...states].map(
                                        state => counts[rule * letters + state.charCodeAt(0)] ?? 0))
                                .reduce((sum, count) => sum + count, 0);
}

export function progress(
    tally = tallyOf(chosenRows()), rules = chosenRules()): {done: number; left: number} {
  return {done: tally(filters.Marked, rules), left: tally('w', rules)};
}
