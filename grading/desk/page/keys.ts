// Every key, and the list of them.
import {isBusy, run} from './actions';
import {askToClose, askWhoMarks, goBy} from './bar';
import * as decide from './decide';
import {openDialog} from './dialog';
import {add, byId, leaveField} from './dom';
import * as evidence from './evidence';
import {askForHint, playLive} from './hints';
import {findField, nextFilter} from './lists';
import {undo} from './marks';
import {note} from './note';
import {goBack, goBeside, goOn, Open, place, showSheet} from './place';
import {choice} from './queue';
import {replay} from './replay';
import {searchField} from './search';
import {similar} from './similar';
import {source} from './source';
import {commentsOn} from './store';

type Act = (event: KeyboardEvent) => unknown;

function onItem(act: (open: Open, event: KeyboardEvent) => unknown): Act {
  return event => place.open && !place.sheet && act(place.open, event);
}

function typeIn(field: HTMLInputElement): void {
  field.focus();
  field.select();
}

// On some keyboards a digit's key types another letter unless Shift is held.
function digitOf({key, code, shiftKey, ctrlKey, altKey}: KeyboardEvent): string|undefined {
  if (/^[1-9]$/.test(key)) return key;
  return shiftKey || ctrlKey || altKey || key === '@' ? undefined :
                                                        /^Digit([1-9])$/.exec(code)?.[1];
}

function useComment(open: Open, event: KeyboardEvent): unknown {
  const comment = commentsOn(open.check)[Number(digitOf(event)) - 1];
  if (!comment) throw new Error('There is no such comment yet. M writes one.');
  return decide.toggleComment(open, comment);
}

function leave(): unknown {
  if (replay.isPicking()) return replay.pick();
  return place.sheet ? showSheet('') : askToClose();
}

const turn = (tab: 'replay'|'source'|'documents') =>
    onItem((_, event) => evidence.turnTo(tab, event.shiftKey ? -1 : 1));

const groups: Record<string, Array<[string, string, Act?]>> = {
  'Mark': [
    ['P', 'Pass, and go on', onItem(open => decide.passOrFail(open, true))],
    ['F', 'Fail, and go on', onItem(open => decide.passOrFail(open, false))],
    ['G', 'Give points, and go on', onItem(decide.askForPoints)],
    ['1…9', 'Give a comment, or take it off', onItem(useComment)],
    ['M', 'Make a new comment', onItem(open => decide.editComment(open))],
    ['N', 'Write a note for this student', onItem(() => note.field.focus())],
    ['A', 'Adjust the total', onItem(decide.adjustTotal)],
    ['X', 'Decide all with this finding', onItem(decide.decideAlike)],
    ['Delete', 'Clear the mark', onItem(decide.clearMark)],
    ['U', 'Undo; Ctrl+Z does too', undo],
  ],
  'Move': [
    ['Enter', 'Go on', () => place.sheet || (place.open ? decide.next(place.open) : goOn())],
    ['S', 'Skip this one', onItem(() => goOn())],
    ['C', 'Skip to the next check or student', onItem(() => goOn(true))],
    ['B', 'Go back', goBack],
    ['J K', 'Next and last, decided or not', onItem((_, {key}) => goBeside(key.toUpperCase() === 'J' ? 1 : -1))],
    ['T', 'Go by check, or by student', () => goBy(!choice.byStudent)],
    ['Y', 'Change which items are listed', nextFilter],
    ['@', 'Find a student', () => (showSheet(''), byId('marking').hidden = false, typeIn(findField))],
    ['W', 'What holds up the export', () => showSheet(place.sheet === 'holdups' ? '' : 'holdups')],
    ['I', 'Your name, and the split', askWhoMarks],
    ['Escape Q', 'Close', leave],
  ],
  'Look': [
    ['R', 'The replay, up to the verdict', turn('replay')],
    ['O', 'The source; again for the next file', turn('source')],
    ['D', 'Documents; again for the next', turn('documents')],
    ['/', 'Search the source', onItem(() => typeIn(searchField))],
    [';', 'Comment on the line', onItem(source.comment)],
    ['↑ ↓', 'Choose a line, or scroll'],
    ['Space', 'Play or pause'],
    ['← →', 'Step through a replay or a video'],
    ['H', 'Give a hint, and regrade', onItem(askForHint)],
    ['L', 'Play the game live', onItem(playLive)],
    ['E', 'Pairs that share code', () => showSheet(place.sheet === 'similar' ? '' : 'similar')],
 ['? F1', 'This list', () => showKeys()],
  ],
};

export function showKeys(): void {
  const dialog = openDialog('Keys', 'keys');
  const columns = add(dialog, 'div');
  for (const [title, keys] of Object.entries(groups)) {
    const column = add(columns, 'section');
    add(column, 'h3', '', title);
    for (const [names, meaning] of keys) {
      const line = add(column, 'p');
      const caps = add(line, 'span');
      for (const name of names.split(' '))
        add(caps, 'kbd', '', {Escape: 'Esc', Delete: 'Del'}[name] ?? name);
      line.append(meaning);
    }
  }
  dialog.addEventListener('click', () => dialog.close());
  dialog.showModal();
}

function actFor(event: KeyboardEvent): Act|undefined {
  const {key, ctrlKey, metaKey, altKey} = event;
  if ((ctrlKey || metaKey || altKey) && !event.getModifierState('AltGraph'))
    return key === 'z' && !altKey ? undo : undefined;
  const own = place.sheet === 'similar' && similar.actFor(key);
  if (own) return own;
  const name = digitOf(event) ? '1…9' : key.length === 1 ? key.toUpperCase() : key;
  return Object.values(groups).flat().find(([names]) => names.split(' ').includes(name))?.[2];
}

function focusedField(): HTMLInputElement|HTMLTextAreaElement|undefined {
  const field = document.activeElement;
  return field instanceof HTMLTextAreaElement ||
          (field instanceof HTMLInputElement && field.type === 'text') ?
      field :
      undefined;
}

// A key that was pressed while a mark was being stored. A field may have opened since.
function takeLate(event: KeyboardEvent): unknown {
  const field = focusedField();
  const dialog = document.querySelector('dialog[open]');
  if (!field && !dialog) return actFor(event)?.(event);
  if (field && event.key.length === 1) {
    field.setRangeText(event.key, field.selectionStart ?? 0, field.selectionEnd ?? 0, 'end');
    return field.dispatchEvent(new Event('input'));
  }
  if (event.key === 'Tab')
    return field?.closest('label')?.nextElementSibling?.querySelector('input')?.focus();
  const again =
      new KeyboardEvent('keydown', {key: event.key, ctrlKey: event.ctrlKey, bubbles: true});
  return (field ?? dialog)?.dispatchEvent(again);
}

export function onKey(event: KeyboardEvent): void {
  const {key, target} = event;
  if (!event.isTrusted || document.querySelector('dialog[open]')) return;
  if (focusedField()) return key === 'Escape' ? leaveField() : undefined;
  const isOnControl =
      target instanceof Element && target.matches('button, a, select, input, video');
  if (isOnControl &&
      (['Enter', ' '].includes(key) ||
       (key.startsWith('Arrow') && target.matches('select, video'))))
    return;
  const act = actFor(event);
  const isTyping =
      isBusy() && (key.length === 1 || key === 'Tab') && !event.ctrlKey && !event.metaKey;
  if (act || isTyping) {
    event.preventDefault();
    // A key that is held must not decide a run of students.
    if (!event.repeat) run(() => takeLate(event));
  } else if (
      place.open && !place.sheet && !event.ctrlKey && !event.metaKey && !event.altKey &&
      evidence.handleKey(event)) {
    event.preventDefault();
  }
}
