// The bar along the top, and what it opens.
import {say} from './actions';
import {post} from './api';
import {ask} from './dialog';
import {add, button, byId, redraw} from './dom';
import {showKeys} from './keys';
import {unstoredNotes} from './note';
import {goOn, goTo, place, showSheet} from './place';
import {choice, progress} from './queue';
import {catchUp, otherMarkers, rowOf, store} from './store';
import {nameOf} from './words';

const bar = byId('bar');
let ended: Set<string>|undefined;  // The errands whose end has been told, or came before this page.

export function goBy(byStudent: boolean): void {
  choice.byStudent = byStudent;
  showSheet('');
}

export function askWhoMarks(): void {
  const shared = [...new Set(store.rows.map(row => row.marker))].filter(name => name).join(', ');
  const save = async ([me = '', names = '']: string[]) => {
    if (!me.trim()) throw new Error('Give your name, which is stored with each mark.');
    store.me = me.trim();
    sessionStorage.setItem('marker', store.me);
    const markers =
        [...new Set(names.split(/[,，;]/).map(name => name.trim()).filter(name => name))];
    if (markers.join(', ') !== shared) await post('split', {markers});
    await catchUp();
    if (place.open && rowOf(place.open.key)?.marker !== store.me && markers.includes(store.me))
      await goTo(null).then(() => goOn());
    showSheet(place.sheet);
  };
  ask({
    title: 'Who is marking',
    fields: [
      {label: 'Your name', value: store.me, help: 'It is stored with each of your marks.'},
      {
        label: 'Split the class between',
        value: shared,
        help:
            'Names with commas between, such as kim, lee. Each then goes through their own students.'
      },
    ],
    choices: [{label: 'Store', act: save}],
  });
}

export function askToClose(): void {
  const others = otherMarkers();
  ask({
    title: 'Close the desk?',
    text: `Every mark is stored already. ${unstoredNotes()}${
        others.length ? ` It closes for ${others.join(' and ')} too.` : ''}`,
    choices: [{
      label: 'Close it',
      act: () => post('close', {}).catch(() => {}).then(() => say('The desk is closed.'))
    }],
  });
}

function drawErrands(): void {
  const counts = {game: 0, regrade: 0};
  const told = ended;
  ended = new Set();
  for (const {kind, key, state, failure} of store.errands) {
    const row = rowOf(key);
    const who = row ? nameOf(row) : 'the class';
    const id = `${kind} ${counts[kind]++}`;
    if (state === 'running')
      add(bar, 'span', 'errand', `${kind === 'game' ? 'Playing' : 'Regrading'} ${who}`);
    if (state === 'running' || state === 'waiting') continue;
    ended.add(id);
    if (!told || told.has(id)) continue;
    if (state === 'failed') say(`The ${kind} of ${who} failed: ${failure}`, 'trouble');
    if (state === 'done' && kind === 'regrade') say(`Graded ${who} again.`);
  }
}

export function drawBar(): void {
  redraw(bar, () => {
    add(bar, 'b', 'brand', store.start.assignment);
    const views = add(bar, 'div', 'tabs');
    const view = (label: string, key: string, isCurrent: boolean, act: () => void) =>
        button(views, label, key, act).setAttribute('aria-current', String(isCurrent));
    view(
        'By check', choice.byStudent ? 'T' : '', !place.sheet && !choice.byStudent,
        () => goBy(false));
    view(
        'By student', choice.byStudent ? '' : 'T', !place.sheet && choice.byStudent,
        () => goBy(true));
    view('Holdups', 'W', place.sheet === 'holdups', () => showSheet('holdups'));
    view('Similar', 'E', place.sheet === 'similar', () => showSheet('similar'));
    add(bar, 'span', 'gap');
    drawErrands();
    const {done, left} = progress();
    Object.assign(
        add(bar, 'progress'), {max: Math.max(done + left, 1), value: left ? done : done + 1});
    add(bar, 'span', 'tally', left ? `${done} marked, ${left} left` : 'Nothing left');
    const others = otherMarkers();
    button(
        bar, store.me + (others.length ? `, with ${others.join(', ')}` : ''), 'I', askWhoMarks,
        'quiet who');
    button(bar, 'Keys', '?', showKeys, 'quiet');
  });
}
