// The note that goes with a mark. Until it is stored it is a draft, which stays with its item.
import {Item} from './queue';
import {rowOf} from './store';
import {nameOf} from './words';

const field = document.createElement('textarea');
field.rows = 2;
field.placeholder = 'A note for this student alone';
field.setAttribute('aria-label', 'Note');
const drafts = new Map<string, string>(JSON.parse(sessionStorage.getItem('drafts') ?? '[]'));
let shown: Item|undefined;
let stored = '';

function idOf({key, check}: Item): string { return JSON.stringify([key, check]); }

function setDraft(item: Item, text?: string): void {
  if (text === undefined) {
    drafts.delete(idOf(item));
  } else {
    drafts.set(idOf(item), text);
  }
  sessionStorage.setItem('drafts', JSON.stringify([...drafts]));
}

export const note = {
  field,
  setDraft,
  text: () => field.value.trim(),
  isEdited: () => field.value.trim() !== stored,
  draftOf: (item: Item) => drafts.get(idOf(item))?.trim(),

  follow(item: Item, text: string): void {
    [shown, stored] = [item, text];
    if (note.draftOf(item) === text) setDraft(item);
    const wanted = drafts.get(idOf(item)) ?? text;
    if (note.text() !== wanted.trim()) field.value = wanted;
  },
};

// A sentence that names them. Empty if there are none.
export function unstoredNotes(): string {
  const items = [...drafts.keys()].map(id => {
    const [key, check] = JSON.parse(id);
    const row = rowOf(key);
    return `${check} of ${row ? nameOf(row) : key}`;
  });
  return items.length ? `These notes are not stored yet: ${items.join('; ')}.` : '';
}

field.addEventListener(
    'input', () => shown && setDraft(shown, note.isEdited() ? field.value : undefined));
