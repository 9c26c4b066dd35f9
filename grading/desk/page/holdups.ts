// All that keeps the grades from being exported, each with the way to end it.
import {reason, say} from './actions';
import {get, HoldupGroup, Holdups, post, Refused} from './api';
import {decideAlike} from './decide';
import {add, button, notice, redraw} from './dom';
import {regrade} from './hints';
import {refresh, remember} from './marks';
import {goOn, goTo, goToStudent, place} from './place';
import {hasChecksToRun, rowOf, store} from './store';
import {counted, nameOf} from './words';

const fewCases = 8;
const unfolded = new Set<string>();
let known: {version: string; holdups: Holdups}|undefined;
let isAsking = false;

async function settle(
    group: HoldupGroup, answer: 'accept'|'clear'|'undo', keys: string[]): Promise<void> {
  const send = (what: string) =>
      post<number>('settle', {cause: group.cause, answer: what, keys, by: store.me});
  const count = await send(answer);
  const what = `${answer === 'undo' ? 'Opened again' : 'Settled'} ${group.cause}: ${count}`;
  remember(what, async () => {
    if (!group.is_about_marks) return send(answer === 'undo' ? 'accept' : 'undo');
    throw new Refused('a mark is undone by marking it again.', 400);
  });
  await refresh();
}

function drawAnswers(parent: Element, group: HoldupGroup, keys: string[], all: string): void {
  if (group.remedy !== 'settle') return;
  const offer = (label: string, answer: 'accept'|'clear'|'undo') =>
      button(parent, label + all, '', () => settle(group, answer, keys), all ? '' : 'quiet');
  if (group.is_accepted) return void offer('Reopen', 'undo');
  if (group.cause === 'missing') return void offer(all ? 'Give 0 to' : 'Give 0', 'accept');
  const canKeep = group.is_about_marks && group.cause !== 'lost-mark';
  offer(canKeep ? 'Keep' : 'Accept', 'accept');
  if (canKeep) offer('Drop', 'clear');
}

function drawCases(card: HTMLElement, group: HoldupGroup): void {
  for (const {key, detail} of group.cases.slice(
           0, unfolded.has(group.cause) ? undefined : fewCases)) {
    const line = add(card, 'div', 'case');
    const row = rowOf(key);
    if (row) button(line, nameOf(row), '', () => goToStudent(key, ''), 'link');
    add(line, 'span', '', detail);
    if (row && group.cases.length > 1) drawAnswers(line, group, [key], '');
  }
}

function drawFindings(card: HTMLElement, {findings}: Holdups): number {
  const sorted = [...findings].sort((left, right) => right.count - left.count);
  for (const finding of sorted.slice(0, unfolded.has('pending') ? undefined : fewCases)) {
    const line = add(card, 'div', 'case');
    button(line, finding.check, '', () => goTo(finding), 'link');
    const row = rowOf(finding.key);
    const who = row && finding.count === 1 ? nameOf(row) : counted(finding.count, 'student');
    button(line, who, '', () => goTo(finding), 'link');
    add(line, 'span', '', finding.message).title = finding.message;
    button(
        line, finding.count > 1 ? `Decide all ${finding.count}` : 'Decide', '',
        () => decideAlike(finding), 'quiet');
  }
  return findings.length;
}

function drawGroup(
    page: HTMLElement, group: HoldupGroup, holdups: Holdups, again: () => void): void {
  const card = add(page, 'section', group.is_accepted ? 'card accepted' : 'card');
  const head = add(card, 'div', 'card-head');
  const title = add(head, 'div');
  add(title, 'h2', '', group.meaning.replace(/; add --clear.*/, ''));
  const isHarmless = group.cause === 'missing' && !group.is_accepted;
  add(title, 'small', '', [
    group.cause, counted(group.cases.length, group.cases[0]?.key ? 'student' : 'case'),
    ...group.is_accepted ? ['accepted'] : [],
    ...isHarmless ? ['holds nothing up: they get no grade'] : []
  ].join(' · '));
  // Only those on the screen, where they can be named: another may have come since.
  const keys = group.cases.every(one => one.key) ? group.cases.map(one => one.key) : [];
  drawAnswers(
      head, group, keys,
      group.cases.length > 1 ? ` all ${group.cases.length}` :
          group.cause === 'missing' ? ' them' :
                                      ' it');
  if (group.remedy === 'grade' || (group.remedy === 'mark' && hasChecksToRun()))
    button(head, 'Grade again', '', () => regrade(), 'primary');
  if (group.remedy === 'mark')
    button(head, 'Mark them', '', () => goTo(null).then(() => goOn()), 'primary');
  const byFinding = group.remedy === 'mark' && holdups.findings.length > 0;
  const count =
      byFinding ? drawFindings(card, holdups) : (drawCases(card, group), group.cases.length);
  if (count <= fewCases || unfolded.has(group.cause)) return;
  button(card, `Show all ${count}`, '', () => (unfolded.add(group.cause), again()), 'link more');
}

export function drawHoldups(sheet: HTMLElement): void {
  const again = () => place.sheet === 'holdups' && drawHoldups(sheet);
  const version = JSON.stringify([store.revision, store.errands, place.visit]);
  if (known?.version !== version && !isAsking) {
    isAsking = true;
    get<Holdups>('holdups')
        .then(holdups => known = {version, holdups})
        .finally(() => isAsking = false)
        .then(again, error => say(reason(error), 'trouble'));
  }
  redraw(sheet, () => {
    const page = add(sheet, 'div', 'page');
    add(page, 'h1', '', 'What holds up the export');
    if (!known) {
      add(page, 'p', 'dim', 'Looking…');
      return;
    }
    const {holdups} = known;
    if (holdups.groups.every(group => group.is_accepted || group.cause === 'missing')) {
      const done =
          notice(page, 'Nothing. Every score is final.', 'To make the sheet for your LMS, run');
      add(done, 'code', '', `playgrade export ${store.start.folder} --to LMS`);
    }
    for (const group of holdups.groups) drawGroup(page, group, holdups, again);
  });
}
