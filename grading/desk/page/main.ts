import './desk.css';

import {afterEach, isBusy, run} from './actions';
import {get, Start} from './api';
import {askToClose, askWhoMarks, drawBar} from './bar';
import {closeDialogs} from './dialog';
import {add, button, byId, notice, redraw} from './dom';
import {drawEvidence} from './evidence';
import {regrade} from './hints';
import {drawHoldups} from './holdups';
import {onKey} from './keys';
import {drawLists} from './lists';
import {canUndo, refresh, undo} from './marks';
import {unstoredNotes} from './note';
import {drawPanel} from './panel';
import {followLink, goBack, goOn, goToStudent, place, reload, showSheet} from './place';
import {choice, progress} from './queue';
import {replay} from './replay';
import {similar} from './similar';
import {catchUp, hasChecksToRun, onChange, rowOf, store} from './store';
import {counted, nameOf} from './words';

const pollMs = 700;

function drawEnd(end: HTMLElement, {done, left}: {done: number; left: number}): void {
  const held = store.rows.filter(row => !row.is_final && /[^-]/.test(row.states)).length;
  const title = left ? 'The end of the queue' :
      done           ? 'All decided' :
                       'Nothing is waiting for review';
  const card =
      notice(end, title, `${done} marked, ${left} skipped. Every mark is in the gradebook.`);
  if (unstoredNotes()) add(card, 'p', 'trouble', unstoredNotes());
  if (held && !left)
    add(card, 'p', '', `${counted(held, 'score')} in the class cannot be exported yet.`);
  if (hasChecksToRun())
    add(card, 'p', '', 'Your marks have cleared the way for checks that were skipped.');
  const row = add(card, 'div', 'choices');
  if (hasChecksToRun()) button(row, 'Run those checks', '', () => regrade());
  if (left) button(row, 'Go through the skipped', 'Enter', () => goOn(), 'primary');
  button(row, 'Holdups and export', 'W', () => showSheet('holdups'), left ? '' : 'primary');
  if (canUndo()) button(row, 'Undo', 'U', undo);
  if (place.visit > 1) button(row, 'Back', 'B', goBack);
  button(row, 'Close', 'Esc', askToClose);
}

function draw(): void {
  const {open, sheet} = place;
  const [end, counts] = [byId('end'), progress()];
  byId('marking').hidden = sheet !== '';
  byId('sheet').hidden = sheet === '';
  byId('evidence').hidden = byId('panel').hidden = !open;
  end.hidden = open !== null;
  document.title = `${sheet || (open ? `${open.check}: ${nameOf(open.row)}` : 'End of review')}, ${
      counts.left} left - Playgrade`;
  drawBar();
  if (sheet === 'holdups') drawHoldups(byId('sheet'));
  if (sheet === 'similar') {
    similar.draw(byId('sheet'));
  } else {
    similar.close();
  }
  if (sheet) return;
  drawLists();
  if (!open) {
    replay.stop();
    return redraw(end, () => drawEnd(end, counts));
  }
  open.row = rowOf(open.key) ?? open.row;
  drawPanel(open);
  drawEvidence(open);
}

async function poll(): Promise<void> {
  byId('offline').hidden = await refresh().then(() => true, () => false);
  setTimeout(poll, pollMs);
}

async function begin(): Promise<void> {
  const [start] = await Promise.all([get<Start>('start'), catchUp()]);
  const named = sessionStorage.getItem('marker');
  Object.assign(store, {start, me: named ?? start.by});
  Object.assign(
      choice,
      {checks: start.checks, isReversed: start.is_reversed, byStudent: start.student !== ''});
  if (start.shows_all) choice.filter = 'All verdicts';
  // An action changes much, and is drawn once, at its end.
  onChange(() => isBusy() || draw());
  afterEach(() => reload().then(draw));
  setTimeout(poll, pollMs);
  // Whoever joins a desk that is in use must not mark under the first marker's name.
  const isTaken = store.visitors.some(one => one.name === start.by);
  if (!named && isTaken) store.me = 'guest';
  if (!named && (isTaken || store.rows.some(row => row.marker))) run(askWhoMarks);
  sessionStorage.setItem('marker', store.me);
  await (start.student && !location.hash ? goToStudent(start.student) : followLink())
      .catch(async error => {
        await goOn();
        throw error;
      });
}

addEventListener('keydown', onKey);
addEventListener('hashchange', () => run(() => (closeDialogs(), followLink())));
run(begin);
