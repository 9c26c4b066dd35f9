// Two submissions that share code, side by side.
import {reason} from './actions';
import {get, Pair, Passage, recall} from './api';
import {drawCode} from './code';
import {add, button, notice, redraw} from './dom';
import {rowOf} from './store';
import {nameOf} from './words';

let page: {root: HTMLElement; list: HTMLElement; stage: HTMLElement}|undefined;
let pairs: Pair[] = [];
let matches: Passage[][] = [];
let at = {pair: 0, match: 0};

function nameFor(key = ''): string {
  const row = rowOf(key);
  return row ? nameOf(row) : key;
}

async function drawSide(column: HTMLElement, key: string, side: number): Promise<void> {
  const passage = matches[at.match]?.[side];
  if (!passage) return;
  const others =
      matches.flatMap(match => match[side] ?? []).filter(({file}) => file === passage.file);
  const head = add(column, 'div', 'side-head');
  add(head, 'b', '', nameFor(key));
  add(head, 'span', 'dim', `${passage.file}, lines ${passage.first} to ${passage.last}`);
  const scroller = add(column, 'div', 'side-code');
  const text =
      await recall<string>(`${rowOf(key)?.revision}`, 'text', {student: key, file: passage.file});
  const lines = drawCode(scroller, passage.file, text);
  for (const other of others) {
    for (const line of lines.slice(other.first - 1, other.last))
      line.classList.add(other === passage ? 'matched' : 'shared');
  }
  lines[Math.max(passage.first - 4, 0)]?.scrollIntoView();
}

async function show(pair: number, match: number): Promise<void> {
  const chosen = pairs[pair];
  if (!page || !chosen) return;
  const {list, stage} = page;
  const wanted = at = {pair, match};
  redraw(list, () => pairs.forEach(({keys, percent}, place) => {
    const element = button(list, keys.map(nameFor).join(' and '), '', () => show(place, 0));
    add(element, 'small', '', `${Math.round(percent)}%`);
    element.tabIndex = -1;
    element.setAttribute('aria-current', String(place === pair));
  }));
  list.querySelector('[aria-current=true]')?.scrollIntoView({block: 'nearest'});
  const [a = '', b = ''] = chosen.keys;
  const found = await recall<Passage[][]>(JSON.stringify(chosen), 'matches', {a, b});
  if (at !== wanted) return;
  matches = found;
  at.match = Math.min(Math.max(match, 0), matches.length - 1);
  stage.replaceChildren();
  const head = add(stage, 'div', 'evidence-head');
  add(head, 'span', 'gap dim',
      'Shared code is a reason to look, and no proof. It changes no grade.');
  add(head, 'span', '', `Passage ${at.match + 1} of ${matches.length}`);
  button(head, 'Previous', '←', () => show(pair, at.match - 1), 'quiet');
  button(head, 'Next', '→', () => show(pair, at.match + 1), 'quiet');
  const sides = add(stage, 'div', 'sides');
  await Promise.all(chosen.keys.map((key, side) => drawSide(add(sides, 'div', 'side'), key, side)));
}

async function open(sheet: HTMLElement): Promise<void> {
  sheet.replaceChildren();
  const root = add(sheet, 'div', 'similar');
  const own = page = {root, list: add(root, 'nav', 'list pairs'), stage: add(root, 'div', 'pair')};
  notice(own.stage, 'Comparing the class');
  try {
    pairs = await get<Pair[]>('similar');
    own.stage.replaceChildren();
    if (pairs.length === 0)
      notice(own.stage, 'No shared code was found', 'Only source code is compared.');
    await show(Math.min(at.pair, pairs.length - 1), 0);
  } catch (error) {
    own.stage.replaceChildren();
    notice(own.stage, 'The class cannot be compared now', reason(error));
  }
}

export const similar = {
  draw(sheet: HTMLElement): void {
    if (!page?.root.isConnected) open(sheet);
  },

  close: () => page?.root.remove(),

  // What the key is to do here, if anything.
  actFor(key: string): (() => unknown) |
      undefined {
        const pair = {j: 1, k: -1, ArrowDown: 1, ArrowUp: -1}[key];
        const match = {ArrowRight: 1, ArrowLeft: -1}[key];
        if (pair) return () => show(at.pair + pair, 0);
        return match ? () => show(at.pair, at.match + match) : undefined;
      },
};
