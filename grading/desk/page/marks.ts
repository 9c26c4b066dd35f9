// Storing marks, and taking them back.
import {say} from './actions';
import {isConflict, Mark, post, Refused} from './api';
import {goTo, place, reload} from './place';
import {Item} from './queue';
import {catchUp, store} from './store';

export interface Change {
  key: string;
  item: string;
  seen: string;
  mark: Mark|null;
  before: Mark|null;
  restores?: string;  // For an undo, the `seen` of the mark that it puts back.
}

const done: Array<{what: string; at: Item | null; undo: () => Promise<unknown>}> = [];

export function newMark(parts: Partial<Mark>): Mark {
  return {
    passes: true,
    points: null,
    note: '',
    comments: [],
    start: 'person',
    ...parts,
    by: store.me
  };
}

export async function refresh(): Promise<void> {
  await catchUp();
  await reload();
}

// Gives each item's new `seen`.
async function send(changes: Change[]): Promise<string[]> {
  let seen: string[];
  try {
    seen = await post<string[]>('marks', {by: store.me, changes});
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.status === 0) throw new Error('The desk did not answer, so that may not be stored.');
    if (isConflict(error)) await refresh();
    throw error;
  }
  const here =
      changes.findIndex(({key, item}) => key === place.open?.key && item === place.open.check);
  place.seen = seen[here] ?? place.seen;
  return seen;
}

export function remember(what: string, undoIt: () => Promise<unknown>): void {
  done.push({what, at: place.sheet ? null : place.open, undo: undoIt});
  say(what);
}

// Returns once the gradebook has them.
export async function storeMarks(what: string, changes: Change[]): Promise<void> {
  const seen = await send(changes);
  const reversed = changes.map(
      (change, index) =>
          ({...change, seen: seen[index] ?? '', mark: change.before, restores: change.seen}));
  remember(what, () => send(reversed));
  await catchUp();
}

export function canUndo(): boolean { return done.length > 0; }

export async function undo(): Promise<void> {
  const last = done[done.length - 1];
  if (!last) throw new Error('There is nothing to undo.');
  try {
    await last.undo();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    done.pop();
    throw new Error(`Not undone: ${error.message}`);
  }
  done.pop();
  await refresh();
  if (last.at) await goTo(last.at, false);
  say(`Undone: ${last.what}`);
}
