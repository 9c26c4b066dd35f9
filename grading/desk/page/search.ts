// Searching one student's source. The words stay from one student to the next.
import {run} from './actions';
import {get} from './api';
import {add, button} from './dom';
import {drawFrame, showLine} from './evidence';
import {place} from './place';
import {counted} from './words';

interface Hit {
  file: string;
  line: number;
  text: string;
}

export const searchBox = document.createElement('label');
searchBox.className = 'search';
export const searchField = add(searchBox, 'input');
searchField.placeholder = 'Search the source';
searchField.setAttribute('aria-label', searchField.placeholder);
add(searchBox, 'kbd', '', '/');

let found = {visit: -1, text: '', hits: [] as Hit[], at: -1};

async function search(): Promise<void> {
  const {open, visit} = place;
  const text = searchField.value;
  if (!open || (found.visit === visit && found.text === text)) return;
  const hits = text ? await get<Hit[]>('search', {student: open.key, text}) : [];
  if (text !== searchField.value || (found.visit === visit && found.text === text)) return;
  found = {visit, text, hits, at: -1};
  drawFrame();
}

function openHit(at: number): void {
  found.at = (at + found.hits.length) % found.hits.length;
  const hit = found.hits[found.at];
  if (hit) showLine(hit.file, hit.line);
}

searchField.addEventListener('input', () => search().catch(() => {}));
searchField.addEventListener('keydown', event => {
  if (event.key === 'Escape') {
    found.visit = -1;
    drawFrame();
  }
  if (event.key !== 'Enter') return;
  event.stopPropagation();
  run(() =>
          search().then(() => openHit(event.shiftKey ? Math.max(found.at, 0) - 1 : found.at + 1)));
});

// Gives whether there is a search to show.
export function drawSearch(list: HTMLElement): boolean {
  if (found.visit !== place.visit || !found.text) return false;
  list.classList.remove('spare', 'strip');
  add(list, 'small', '', `${counted(found.hits.length, 'line')} found`);
  found.hits.forEach(({file, line, text}, at) => {
    const element =
        button(list, `${file.replace(/.*\//, '')}:${line}`, '', () => openHit(at), 'hit');
    add(element, 'code', '', text);
    element.tabIndex = -1;
    element.setAttribute('aria-current', String(at === found.at));
  });
  return true;
}
