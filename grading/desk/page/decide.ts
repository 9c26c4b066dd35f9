// What the keys and buttons of the panel do to the item that is open.
import {run} from './actions';
import {Comment, get, isConflict, Mark, post} from './api';
import {ask} from './dialog';
import {leaveField} from './dom';
import {newMark, refresh, remember, storeMarks} from './marks';
import {note} from './note';
import {goOn, Open, place, stillOpen} from './place';
import {Item} from './queue';
import {commentsOn, rowOf, store} from './store';
import {counted, nameOf, pointsText, readPoints, signed} from './words';

function commentsGiven({check, finding}: Open): Comment[] {
  return commentsOn(check).filter(comment => finding.mark?.comments.includes(comment.id));
}

// The gradebook keeps its note, and the item waits.
function noteAlone(text: string): Mark|null {
  return text ? newMark({start: 'comments', note: text}) : null;
}

async function mark(open: Open, what: string, made: Mark|null): Promise<void> {
  const {key, check, finding, row} = open;
  leaveField();
  try {
    await storeMarks(`${what} ${check}: ${nameOf(row)}`, [{
                       key,
                       item: check,
                       seen: place.seen,
                       mark: made,
                       before: finding.mark ?? noteAlone(finding.note)
                     }]);
  } catch (error) {
    if (!isConflict(error)) throw error;
    place.seen = place.open?.finding.seen ?? '';
    throw new Error(`${error.message} Decide again to overrule that, or skip it.`);
  }
  note.setDraft(open);
}

// Comments with points would contradict it, so only the others stay.
export async function passOrFail(open: Open, passes: boolean): Promise<void> {
  const comments = commentsGiven(open).filter(one => one.points === 0).map(one => one.id);
  if (open.rule.is_penalty && !passes) return askForPoints(open);
  await mark(open, passes ? 'Passed' : 'Failed', newMark({passes, comments, note: note.text()}));
  await goOn();
}

async function givePoints(open: Open, typed: string): Promise<void> {
  const points = readPoints(typed);
  const most = open.rule.points;
  if (points < 0 || points > most) throw new Error(`Give from 0 to ${pointsText(most)}.`);
  // What is typed is what the student gets, with the comments counted in it where they can be.
  let comments = commentsGiven(open);
  let before = comments.reduce((rest, comment) => rest - comment.points, points);
  if (before < 0 || before > most)
    [before, comments] = [points, comments.filter(one => !one.points)];
  const made = newMark({points: before, comments: comments.map(one => one.id), note: note.text()});
  await mark(open, `Gave ${pointsText(points)}${open.rule.is_penalty ? '%' : ''} for`, made);
  await goOn();
}

export function askForPoints(open: Open): void {
  const {rule, row, finding} = open;
  if (rule.points === 0) throw new Error('This check has no points of its own. Pass or fail it.');
  ask({
    title: `${rule.id}: ${nameOf(row)}`,
    fields: [{
      label: rule.is_penalty ? 'Per cent to take off' : `Points, out of ${pointsText(rule.points)}`,
      value: finding.mark ? pointsText(finding.earned) : '',
    }],
    choices:
        [{label: 'Store and go on', act: ([typed = '']) => givePoints(stillOpen(open), typed)}],
  });
}

export function clearMark(open: Open): Promise<void> { return mark(open, 'Cleared', null); }

// Comments count from a person's mark, or else from Playgrade's verdict. With neither, the
// gradebook works out the points from the comments alone.
export function toggleComment(open: Open, comment: Comment): Promise<void> {
  const {mark: old, verdict} = open.finding;
  const start = verdict === 'pass' || verdict === 'fail' ? 'verdict' : 'comments';
  const made = newMark({...old ?? {passes: verdict !== 'fail', start}, note: note.text()});
  if (!made.comments.includes(comment.id)) {
    return mark(open, 'Commented on', {...made, comments: [...made.comments, comment.id]});
  }
  made.comments = made.comments.filter(id => id !== comment.id);
  const isEmpty = made.comments.length === 0 && made.start !== 'person' && !made.note;
  return mark(open, 'Took a comment off', isEmpty ? null : made);
}

// With no mark yet, it waits for one.
export async function storeNote(open: Open): Promise<void> {
  const old = open.finding.mark;
  if (old && note.isEdited()) await mark(open, 'Noted on', newMark({...old, note: note.text()}));
}

export async function next(open: Open): Promise<void> {
  if (!open.finding.mark && note.isEdited()) {
    throw new Error('A note is stored with a mark. Give one, or skip this with S.');
  }
  await storeNote(open);
  await goOn();
}

// It is refused unless the comment still stands as `seen`. Gives it as it was stored.
async function storeComment(comment: Comment, seen?: Comment, isRemoved = false): Promise<Comment> {
  const body = {
    ...comment,
    seen: seen && {text: seen.text, points: seen.points},
    is_removed: isRemoved,
    by: store.me
  };
  return {...comment, ...await post<Pick<Comment, 'id'|'text'>>('comment', body).finally(refresh)};
}

// With no comment, a new one, which this student gets.
export function editComment(open: Open, old?: Comment): void {
  if (open.rule.is_penalty) throw new Error('A late penalty takes a note, and no comments.');
  const off = !old?.points ? '' : old.points < 0 ? pointsText(-old.points) : signed(old.points);
  const pointsField = {
    label: 'Points off',
    value: off,
    help: '2 takes two points off, and +2 gives two.'
  };
  let seen = old;
  const change = async (comment: Comment, isRemoved: boolean) => {
    const before = seen;
    const stored = await storeComment(comment, before, isRemoved).catch(error => {
      if (!isConflict(error)) throw error;
      seen = store.comments.find(one => one.id === comment.id);
      throw new Error(`${error.message} Choose again to overrule that, or cancel.`);
    });
    const students = counted(comment.uses, 'student');
    remember(
        isRemoved ? `Deleted a comment from ${students}` : `Changed a comment for ${students}`,
        () => storeComment(before ?? stored, isRemoved ? undefined : stored, !before));
  };
  const save = async ([text = '', typed = '']: string[]) => {
    const size = typed.trim() ? Math.abs(readPoints(typed)) : 0;
    const points = typed.normalize('NFKC').includes('+') ? size : -size;
    const comment = {id: '', check: open.check, uses: 0, ...old, text, points};
    if (old) return change(comment, false);
    const made = await storeComment(comment);
    // The comment is made, so a refusal now must not bring the form back.
    return run(() => toggleComment(stillOpen(open), made));
  };
  ask({
    title: old ? `Edit a comment on ${open.check}` : `New comment on ${open.check}`,
    text: old ? `A change reaches all who have it: ${counted(old.uses, 'student')}.` :
                'This student gets it now, and one key gives it to others.',
    fields: [
      {label: 'What the student reads', value: old?.text}, ...open.rule.points ? [pointsField] : []
    ],
    choices: [
      {label: 'Store', act: save},
      ...old ? [{label: 'Delete', isDanger: true, act: () => change(old, true)}] : []
    ],
  });
}

export function adjustTotal({key, row, details}: Open): void {
  let {mark: before, seen} = details.adjustment;
  const save = ([typed = '', why = '']: string[]) => {
    const points = typed.trim() ? readPoints(typed) : 0;
    const made = points === 0 ? null : newMark({points, note: why});

    return storeMarks(
               `Adjusted the total by ${signed(points)}: ${nameOf(row)}`,
               [{key, item: '=total', seen, mark: made, before}])
        .finally(
            () =>
                ({mark: before, seen} =
                     (place.open?.key === key ? place.open.details : details).adjustment));
  };
  ask({
    title: `Adjust the total: ${nameOf(row)}`,
    text: `It is added after any late penalty. The score stays from 0 to ${pointsText(row.most)}.`,
    fields: [
      {
        label: 'Points',
        value: before ? signed(before.points ?? 0) : '',
        help: 'Such as -2 or +1.5. Empty for none.'
      },
      {label: 'Why, for the student', value: before?.note},
    ],
    choices: [{label: 'Store', act: save}],
  });
}

export async function decideAlike({key, check}: Item): Promise<void> {
  const alike =
      await get<Array<{key: string; note: string; seen: string}>>('alike', {student: key, check});
  if (alike.length === 0) throw new Error('Nobody waits with this finding.');
  const names = alike.slice(0, 12).map(one => rowOf(one.key)).map(row => row ? nameOf(row) : '');
  const all = counted(alike.length, 'student');
  const decide = (passes: boolean) => async ([why = '']: string[]) => {
    const changes = alike.map(({key, note: left, seen}) => {
      const words = [note.draftOf({key, check}) ?? left, why].filter(part => part).join('\n');
      return {
        key,
        item: check,
        seen,
        mark: newMark({passes, note: words}),
        before: noteAlone(left)
      };
    });
    await storeMarks(`${passes ? 'Passed' : 'Failed'} ${check}: ${all}`, changes);
    for (const one of alike) note.setDraft({key: one.key, check});
    if (!place.sheet) await goOn();
  };
  ask({
    title: `Decide ${check} for ${all}`,
    text: `Playgrade found the same for ${names.join(', ')}${
        alike.length > names.length ? ' and others' : ''}.`,
    fields: [{label: 'A note for each, if you like'}],
    choices: [
      {label: 'Pass all', key: 'P', act: decide(true)},
      {label: 'Fail all', key: 'F', act: decide(false)}
    ],
  });
}
