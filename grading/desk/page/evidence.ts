// The student's work, with the part that the item is about already open.
import {reason} from './actions';
import {recall, Work, WorkFile} from './api';
import {prefetchDocument, showDocument} from './documents';
import {add, button, byId, notice, redraw} from './dom';
import {load, Open, place} from './place';
import {isDue, step} from './queue';
import {anyReplay, bestFile, fileCalled, Subject, subjectOf, Tab, tabOf} from './relevance';
import {filmOf, replay} from './replay';
import {drawSearch, searchBox} from './search';
import {source, textOf} from './source';

const head = add(byId('evidence'), 'div', 'evidence-head');
const tabs = add(head, 'div', 'tabs');
head.append(searchBox);
const banner = add(byId('evidence'), 'div', 'banner');
const split = add(byId('evidence'), 'div', 'evidence-body');
const fileList = add(split, 'div', 'files');
let stage = add(split, 'div', 'stage');

let work: Work = {files: [], warning: ''};
let shown: Subject = {tab: 'source'};
let version = '';
let filled = Promise.resolve();  // Once the stage shows its subject.
// The tab that the marker turned to for a check is the one that they want for the next student too.
const preferred = new Map<string, Tab>();

export function workOf({key, details}: Open): Promise<Work> {
  return recall(details.work, 'files', {student: key});
}

function filesIn(tab: Tab, files = work.files): WorkFile[] {
  // Source comes first, and last what lies deep in a build's folders.
  const rank = ({way, name}: WorkFile) => way === 'other' ? name.split('/').length : 0;
  return files.filter(file => tabOf(file) === tab).sort((left, right) => rank(left) - rank(right));
}

function firstSubject(open: Open, files: WorkFile[]): Subject {
  const subject = subjectOf(open, files);
  const tab = preferred.get(open.check) ?? subject.tab;
  const file = bestFile(open, filesIn(tab, files));
  return tab === subject.tab || !(tab === 'replay' ? anyReplay(open) : file) ? subject :
                                                                               {tab, file};
}

function drawFiles(open: Open): void {
  // Where room is short, an item with a replay of its own does without the list of the others.
  fileList.classList.toggle('spare', shown.tab === 'replay' && open.finding.has_replay);
  fileList.classList.toggle('strip', shown.tab === 'documents');
  if (shown.tab === 'replay') return replay.drawList(fileList, open);
  let folder = '';
  for (const file of filesIn(shown.tab)) {
    const [, own = '', name = ''] = /^(.*\/)?(.*)$/.exec(file.name) ?? [];
    const heading = file.way === 'other' ? 'Other files' : own;
    if (heading !== folder) add(fileList, 'small', '', heading || './').title = heading;
    folder = heading;
    const element = button(fileList, name, '', () => show({tab: shown.tab, file}));
    element.title = file.name;
    element.classList.toggle('dim', file.way === 'other');
    element.tabIndex = -1;
    element.setAttribute('aria-current', String(file.name === shown.file?.name));
    const count = open.details.lines.filter(line => line.file === file.name).length;
    if (count) add(element, 'i', 'count', String(count));
  }
}

export function drawFrame(): void {
  const {open} = place;
  if (!open) return;
  redraw(tabs, () => {
    for (const [tab, label, key] of [
             ['replay', 'Replay', 'R'], ['source', 'Source', 'O'],
             ['documents', 'Documents', 'D']] as const) {
      const element = button(tabs, label, key, () => turnTo(tab));
      element.setAttribute('aria-current', String(tab === shown.tab));
      element.classList.toggle(
          'empty', tab === 'replay' ? !anyReplay(open) : filesIn(tab).length === 0);
    }
  });
  banner.textContent = open.details.refusal || work.warning ||
      (shown.lack && shown.file ?
           `No ${shown.lack} was handed in as a file. This one may link to it.` :
           '');
  redraw(fileList, () => drawSearch(fileList) || drawFiles(open));
  requestAnimationFrame(
      () => fileList.querySelector('[aria-current=true]')?.scrollIntoView({block: 'nearest'}));
}

// Nothing waits for it, so that marking goes on while a film is drawn or a document converted.
export function show(subject: Subject): void {
  const {open} = place;
  if (!open) return;
  shown = subject;
  replay.stop();
  const own = document.createElement('div');
  own.className = 'stage loading';
  stage.replaceWith(own);
  stage = own;
  drawFrame();
  const {tab, file, line, lack} = subject;
  const fill = async () => {
    if (tab === 'replay') return replay.show(own, open);
    if (!file)
      return void notice(
          own,
          `No ${lack || (tab === 'source' ? 'source' : 'document')} was ${
              work.warning ? 'found' : 'handed in'}`);
    return tab === 'source' || line ? source.show(own, open, file, line) :
                                      showDocument(own, open, file);
  };
  filled = fill()
               .catch(error => notice(own, 'This cannot be shown', reason(error)))
               .then(() => own.classList.remove('loading'));
}

// On the tab that is open already, the next file.
export function turnTo(tab: Tab, way = 1): void {
  const {open} = place;
  if (!open) return;
  preferred.set(open.check, tab);
  if (tab === 'replay' && shown.tab === tab) return replay.again();
  const files = filesIn(tab);
  const at = files.findIndex(file => file.name === shown.file?.name);
  show({
    tab,
    file: at < 0 ? bestFile(open, files) : files[(at + way + files.length) % files.length]
  });
}

export function showLine(path: string, line: number): void {
  const file = fileCalled(path, work.files);
  if (!file) throw new Error(`${path} is not among the student's files.`);
  show({tab: tabOf(file), file, line});
}

export function handleKey(event: KeyboardEvent): boolean {
  if (shown.tab === 'replay') return replay.handleKey(event);
  if (source.handleKey(event)) return true;
  const video = stage.querySelector('video');
  const seconds = {ArrowLeft: -5, ArrowRight: 5}[event.key];
  if (video && event.key === ' ') return (video.paused ? video.play() : video.pause(), true);
  if (video && seconds) return (video.currentTime += seconds, true);
  const page = stage.clientHeight * 0.9;
  const top = {
    ArrowDown: 60,
    ArrowUp: -60,
    PageDown: page,
    PageUp: -page,
    ' ': page,
    Home: -1e7,
    End: 1e7
  }[event.key];
  if (top) stage.scrollBy({top});
  return top !== undefined;
}

async function prefetch(): Promise<void> {
  const item = step(place.open, 1, isDue);
  if (!item) return;
  const open = await load(item);
  const {tab, file} = firstSubject(open, (await workOf(open)).files);
  if (tab === 'replay') await filmOf(open, anyReplay(open) ?? '');
  if (file) await (tab === 'source' ? textOf(open, file) : prefetchDocument(open, file));
}

export async function drawEvidence(open: Open): Promise<void> {
  const {verdict, message} = open.finding;
  const wanted = JSON.stringify([place.visit, open.details.work, verdict, message]);
  if (version === wanted) {
    source.drawComments();
    return drawFrame();
  }
  version = wanted;
  // The last student's work must not stand beside this one's name.
  stage.replaceChildren();
  stage.classList.add('loading');
  fileList.replaceChildren();
  replay.forget();
  const found = await workOf(open).catch(error => ({files: [], warning: reason(error)}));
  if (version !== wanted) return;
  work = found;
  show(firstSubject(open, work.files));
  // What is waited for gets the cores first. Whatever is wrong is said when that item is opened.
  filled.then(prefetch).catch(() => {});
}
