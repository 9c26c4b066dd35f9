// The checks and the students, each with how it stands.
import {run} from './actions';
import {Row} from './api';
import {add, button, byId, leaveField, redraw} from './dom';
import {goOn, goTo, goToStudent, place} from './place';
import {choice, chosenRows, chosenRules, filters, hasShare, isChosen, isDue, placeOfRule, progress, tallyOf, waits} from './queue';
import {announceChange, otherMarkers, rowOf, store} from './store';
import {nameOf, pointsText} from './words';

const rowHeight = 28;
const stateNames: Record<string, string> = {
  w: 'waiting',
  v: 'skipped',
  p: 'passed',
  f: 'failed',
  s: 'skipped',
  r: 'skipped',
  P: 'marked passed',
  F: 'marked failed',
  H: 'marked part',
};

const lists = byId('lists');
const tools = add(lists, 'div', 'tools');
const filter = add(tools, 'select');
filter.setAttribute('aria-label', 'Which items');
for (const name of Object.keys(filters)) add(filter, 'option', '', name);
const mineBox = add(tools, 'label', 'mine');
const mine = Object.assign(add(mineBox, 'input'), {type: 'checkbox', checked: true});
mineBox.append('Mine');
const checksHead = add(lists, 'div', 'list-head');
const checks = add(lists, 'div', 'list checks');
const findBox = add(lists, 'label', 'search');
export const findField = add(findBox, 'input');
findField.placeholder = 'Find a student';
findField.setAttribute('aria-label', findField.placeholder);
add(findBox, 'kbd', '', '@');
const students = add(lists, 'div', 'list students');
const strip = add(students, 'div');

let listed: Row[] = [];
let visit = 0;
let shownCheck: string|undefined;
// Kept here, as to ask for either in the middle of drawing makes the browser lay out the page.
const view = {
  top: 0,
  height: 0
};

function takeChoices(): void {
  Object.assign(choice, {filter: filter.value, onlyMine: mine.checked, search: findField.value});
  announceChange();
  if (!place.open) run(goOn);
}

export function nextFilter(): void {
  filter.selectedIndex = (filter.selectedIndex + 1) % filter.length;
  takeChoices();
}

function openStudent(key: string): Promise<void> {
  choice.search = findField.value = '';
  leaveField();
  return goToStudent(key);
}

for (const control of [filter, mine])
  control.addEventListener('change', () => (takeChoices(), leaveField()));
findField.addEventListener('input', () => (choice.search = findField.value, announceChange()));
findField.addEventListener('keydown', event => {
  if (event.key === 'Escape') (choice.search = findField.value = '', announceChange());
  if (event.key !== 'Enter') return;
  event.stopPropagation();
  const found = listed.find(row => row.key === findField.value.trim()) ?? listed[0];
  if (found) run(() => openStudent(found.key));
});

function entry(
    parent: Element, label: string, state: string|undefined, aside: string, isCurrent: boolean,
    act: () => unknown) {
  const element = button(parent, label, '', act);
  const name = stateNames[state ?? ''] ?? '';
  element.prepend(Object.assign(add(element, 'i', `dot ${name}`), {title: name}));
  add(element, 'small', '', aside);
  element.tabIndex = -1;
  element.setAttribute('aria-current', String(isCurrent));
  return element;
}

// Only those in sight, as a class may have thousands.
function drawStudents(): void {
  const first = Math.max(Math.floor(view.top / rowHeight) - 5, 0);
  const [rule, rules] = [placeOfRule(place.open?.check), chosenRules()];
  strip.replaceChildren();
  Object.assign(
      strip.style,
      {height: `${listed.length * rowHeight}px`, paddingTop: `${first * rowHeight}px`});
  for (const row of listed.slice(first, first + Math.ceil(innerHeight / rowHeight) + 10)) {
    const whole = rules.some(index => waits(row.states[index])) ? 'w' : row.is_final ? 'P' : 's';
    const state = choice.byStudent || rule < 0 ? whole : row.states[rule];
    const others = otherMarkers(row.key);
    const aside = others.join(', ') || pointsText(row.score);
    entry(strip, nameOf(row), state, aside, row.key === place.open?.key, () => openStudent(row.key))
        .classList.toggle('visited', others.length > 0);
  }
}
students.addEventListener('scroll', () => {
  view.top = students.scrollTop;
  drawStudents();
});
new ResizeObserver(() => {
  Object.assign(view, {top: students.scrollTop, height: students.clientHeight});
  drawStudents();
}).observe(students);

function drawChecks(rows: Row[]): void {
  const {open} = place;
  const own = open && rowOf(open.key);
  const tally = tallyOf(rows);
  for (const index of chosenRules()) {
    const check = store.rules[index]?.id ?? '';
    const forOne = choice.byStudent && own;

    if (check !== open?.check && !forOne && tally(filters[choice.filter], [index]) === 0) continue;
    const {done, left} = progress(tally, [index]);
    const first = (test: typeof isDue) => rows.find(row => test(row.states[index]));
    const taker = () => (forOne ? own : first(isDue) ?? first(isChosen))?.key ?? open?.key ?? '';
    const [state, aside] = forOne ?
        [own.states[index], pointsText(open.details.findings[check]?.earned ?? 0)] :
        [left     ? 'w' :
             done ? 'P' :
                    'p',
         done + left ? `${done} / ${done + left}` : ''];
    entry(
        checks, check, state, forOne && !'pPH'.includes(state ?? '-') ? '' : aside,
        check === open?.check, () => goTo({key: taker(), check}));
  }
}

export function drawLists(): void {
  const rows = chosenRows();
  const rule = placeOfRule(place.open?.check);
  const rules = choice.byStudent || rule < 0 ? chosenRules() : [rule];
  // An item that the filter leaves out can still be opened, and then all of its kind are listed.
  const own = rowOf(place.open?.key ?? '')?.states[rule];
  const isListed =
      choice.byStudent || !own || isChosen(own) ? isChosen : (state?: string) => state !== '-';
  listed = rows.filter(
      row => choice.search || row.key === place.open?.key ||
          rules.some(index => isListed(row.states[index])));
  filter.value = choice.filter;
  mineBox.hidden = !hasShare();
  redraw(checksHead, () => {
    add(checksHead, 'span', '', 'Checks');
    if (choice.checks.length === 0) return;
    button(checksHead, 'Show all', '', () => (choice.checks = [], takeChoices()), 'link');
  });
  redraw(checks, () => drawChecks(rows));
  drawStudents();
  if (visit === place.visit) return;
  visit = place.visit;
  if (shownCheck !== place.open?.check)
    checks.querySelector('[aria-current=true]')?.scrollIntoView({block: 'nearest'});
  shownCheck = place.open?.check;
  const top = listed.findIndex(row => row.key === place.open?.key) * rowHeight;
  if (top < view.top || top + 2 * rowHeight > view.top + view.height) {
    students.scrollTop = top - students.clientHeight / 4;
    view.top = students.scrollTop;
    drawStudents();
  }
}
