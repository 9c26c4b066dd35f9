// One file of source, with the comments on its lines.
import {run} from './actions';
import {recall, WorkFile} from './api';
import {drawCode} from './code';
import {ask} from './dialog';
import {offerDownload} from './documents';
import {add, button} from './dom';
import {newMark, storeMarks} from './marks';
import {Open, place} from './place';

let shown = {name: '', lines: [] as HTMLElement[], cursor: 0};

export function textOf({key, details}: Open, {name}: WorkFile): Promise<string> {
  return recall(details.work, 'text', {student: key, file: name});
}

function moveCursor(line: number, block: ScrollLogicalPosition = 'nearest'): void {
  shown.lines[shown.cursor - 1]?.classList.remove('cursor');
  shown.cursor = Math.min(Math.max(line, 1), shown.lines.length);
  shown.lines[shown.cursor - 1]?.classList.add('cursor');
  shown.lines[shown.cursor - 1]?.scrollIntoView({block});
}

function commentOn(line: number): void {
  const {open} = place;
  const file = shown.name;
  if (!open) return;
  const find = () => place.open?.details.lines.find(one => one.file === file && one.line === line);
  let old = find();
  const save = async (text: string) => {
    const change = {
      key: open.key,
      item: `@${line}:${file}`,
      seen: old?.seen ?? open.details.blank,
      mark: text.trim() ? newMark({note: text}) : null,
      before: old?.mark ?? null
    };
    await storeMarks(`Commented on line ${line}`, [change]).finally(() => old = find());
  };
  moveCursor(line);
  ask({
    title: `Line ${line} of ${file}`,
    text: shown.lines[line - 1]?.lastChild?.textContent?.trim().slice(0, 160),
    fields: [{label: 'What the student reads', value: old?.mark?.note.replace(/\n/g, ' ')}],
    choices: [
      {label: 'Store', act: ([text = '']) => save(text)},
      ...old ? [{label: 'Delete', isDanger: true, act: () => save('')}] : []
    ],
  });
}

function isOpen(): boolean { return shown.lines[0]?.isConnected ?? false; }

function firstInSight(): number {
  const top = shown.lines[0]?.closest('.stage')?.getBoundingClientRect().top ?? 0;
  return shown.lines.findIndex(line => line.getBoundingClientRect().top >= top) + 1;
}

// It is where the marker has scrolled to, even if they left it elsewhere.
function cursorInSight(): number {
  const line = shown.lines[shown.cursor - 1];
  const [box, frame] = [line, line?.closest('.stage')].map(one => one?.getBoundingClientRect());
  return box && frame && box.bottom > frame.top && box.top < frame.bottom ? shown.cursor : 0;
}

export const source = {
  async show(stage: HTMLElement, open: Open, file: WorkFile, line?: number): Promise<void> {
    const text = await textOf(open, file).catch(error => offerDownload(stage, open, file, error));
    if (text === undefined || !stage.isConnected) return;
    shown = {name: file.name, lines: drawCode(stage, file.name, text), cursor: 0};
    stage.addEventListener('click', ({target}) => {
      const clicked = target instanceof Element ? target.closest<HTMLElement>('.line') : null;
      const number = clicked ? shown.lines.indexOf(clicked) + 1 : 0;
      if (number)
        run(() => target === clicked?.firstChild ? commentOn(number) : moveCursor(number));
    });
    source.drawComments();
    if (line) moveCursor(line, 'center');
  },

  drawComments(): void {
    if (!isOpen()) return;
    for (const old of document.querySelectorAll('.stage .remark')) old.remove();
    for (const {file, line, mark, in_doubt: inDoubt} of place.open?.details.lines ?? []) {
      const under = shown.lines[Math.min(line, shown.lines.length) - 1];
      if (file !== shown.name || !under || !mark) continue;
      const remark = button(under, mark.note, '', () => commentOn(line), 'remark');
      add(remark, 'small', '', inDoubt ? `${mark.by}, on earlier work` : mark.by);
      under.after(remark);
    }
  },

  comment(): void {
    if (!isOpen())
      throw new Error('Open the source with O, and choose a line with the arrow keys.');
    commentOn(cursorInSight() || firstInSight());
  },

  handleKey({key}: KeyboardEvent): boolean {
    const way = {ArrowDown: 1, ArrowUp: -1}[key];
    if (!way || !isOpen()) return false;
    moveCursor(cursorInSight() ? shown.cursor + way : firstInSight());
    return true;
  },
};
