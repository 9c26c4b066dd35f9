// The rule, what Playgrade found, and the mark.
import {run} from './actions';
import {Rule} from './api';
import * as decide from './decide';
import {add, button, byId, redraw} from './dom';
import {showLine} from './evidence';
import {askForHint, playLive, regrade} from './hints';
import {canUndo, undo} from './marks';
import {note} from './note';
import {goBack, goOn, linkTo, Open, place, showSheet} from './place';
import {choice} from './queue';
import {mentions} from './relevance';
import {commentsOn, otherMarkers, store} from './store';
import {counted, nameOf, pointsText, signed} from './words';

const body = add(byId('panel'), 'div', 'panel-body');
const noteBox = add(byId('panel'), 'label', 'note');
const footer = add(byId('panel'), 'div', 'panel-footer');
noteBox.append(note.field);
add(noteBox, 'kbd', '', 'N');
const noteState = add(noteBox, 'small', '', 'Not stored yet. It is stored with the mark.');
let visit = 0;

note.field.addEventListener('keydown', event => {
  if (event.isComposing || (event.key !== 'Escape' && (event.key !== 'Enter' || event.shiftKey)))
    return;
  event.preventDefault();
  event.stopPropagation();
  note.field.blur();
  run(() => place.open && decide.storeNote(place.open));
});

function worth({veto, points, is_penalty: isPenalty}: Rule): string {
  if (veto) return 'veto';
  return points && !isPenalty ? counted(points / 100, 'point') : '';
}

function drawStudent(open: Open): void {
  const {row, details} = open;
  const head = add(body, 'section', 'student');
  const who = add(head, 'div');
  Object.assign(
      add(who, 'a', 'name', nameOf(row)), {href: linkTo(open), title: 'A link to this item'});
  const facts = [
    row.name && !store.start.is_anonymous ? row.key : '',
    row.marker && row.marker !== store.me ? `${row.marker} marks this one` : '',
    ...otherMarkers(row.key).map(name => `${name} is here too`),
  ];
  add(who, 'small', '', facts.filter(fact => fact).join(' · '));
  const total = add(head, 'div', 'total');
  add(total, 'b', '', pointsText(row.score));
  total.append(` / ${pointsText(row.most)}`);
  const adjustment = details.adjustment.mark?.points;
  const state = row.pending ? `${pointsText(row.pending)} pending` :
      row.is_final ? 'final' :
                     'held up';
  add(total, 'small', '', adjustment ? `${signed(adjustment)} adjusted · ${state}` : state);
  for (const {detail} of details.holdups)
    button(body, detail, '', () => showSheet('holdups'), 'warning');
}

function drawFinding(open: Open): void {
  const {rule, finding} = open;
  const head = add(body, 'section', 'rule');
  const title = add(head, 'div', 'rule-title');
  add(title, 'h1', '', rule.id);
  add(title, 'span', 'dim', worth(rule));
  add(head, 'p', '', rule.rule);
  // A message may end by repeating the rule.
  const quotes = rule.rule && finding.message.endsWith(`: ${rule.rule}`);
  const message = quotes ? finding.message.slice(0, -rule.rule.length).replace(/[^.]*: $/, '') :
                           finding.message;
  if (!message && rule.manual) return;
  const card = add(body, 'section', `finding ${finding.verdict}`);
  add(card, 'b', 'verdict', {
    pass: 'Playgrade passed it',
    fail: 'Playgrade failed it',
    review: 'Playgrade could not tell',
    skipped: 'Skipped',
    error: 'Playgrade had an error'
  }[finding.verdict]);
  if (rule.is_penalty && !finding.mark && finding.verdict !== 'review') {
    card.firstElementChild?.replaceChildren(`Playgrade took ${pointsText(finding.earned)}% off`);
  }
  const text = add(card, 'p');
  let rest = 0;
  for (const {file, line, start, end} of mentions(message)) {
    text.append(message.slice(rest, start));
    button(text, message.slice(start, end), '', () => showLine(file, line), 'link');
    rest = end;
  }
  text.append(message.slice(rest));
  const measured = finding.measured.map(([name, value]) => `${name}: ${value}`).join(' · ');
  for (const aside of [measured, ...finding.notes])
    if (aside) add(card, 'small', '', aside);
  if (finding.can_run) button(card, 'Run it now', '', () => regrade(open.key));
}

function drawMark(open: Open): void {
  const {rule, finding} = open;
  const {mark} = finding;
  const line = add(body, 'section', 'standing');
  const isPart = finding.earned > 0 && finding.earned < rule.points;
  const passes = rule.points && !rule.is_penalty ? finding.earned > 0 : mark?.passes;
  if (mark) {
    const outOf = `${pointsText(finding.earned)} / ${pointsText(rule.points)}`;
    const text = rule.is_penalty ? `${pointsText(finding.earned)}% off` :
        rule.points ? outOf :
        passes      ? 'Pass' :
                      'Fail';
    add(line, 'b', rule.is_penalty || isPart ? 'part' : passes ? 'pass' : 'fail', text);
    add(line, 'span', 'dim', `by ${mark.by}${finding.in_doubt ? ', and in doubt' : ''}`);
    button(line, 'Clear', 'Del', () => decide.clearMark(open), 'quiet');
  } else {
    const isDecided = finding.verdict === 'pass' || finding.verdict === 'fail';
    add(line, 'b', 'dim', isDecided ? 'That stands unless you mark it' : 'Not marked');
  }
  const row = add(body, 'section', 'decisions');
  button(row, rule.is_penalty ? 'Waive' : 'Pass', 'P', () => decide.passOrFail(open, true), 'pass');
  if (!rule.is_penalty) button(row, 'Fail', 'F', () => decide.passOrFail(open, false), 'fail');
  if (rule.points)
    button(row, rule.is_penalty ? 'Penalty' : 'Points', 'G', () => decide.askForPoints(open));
}

function countingRule({rule, finding: {mark, verdict}}: Open): string {
  const full = pointsText(rule.points);
  if (mark ? mark.start === 'comments' : verdict !== 'pass' && verdict !== 'fail')
    return `Comments count from ${full}, or from 0 if one of this student's gives points.`;
  const start = mark?.points ?? ((mark ? mark.passes : verdict === 'pass') ? rule.points : 0);
  const whose = mark?.start === 'person' ? `the mark that was given` : `Playgrade's verdict`;
  return `Comments count from ${pointsText(start)}, which is ${whose}.`;
}

function drawComments(open: Open): void {
  const list = add(body, 'section', 'comments');
  if (open.rule.points && commentsOn(open.check).length)
    add(list, 'small', 'counting', countingRule(open));
  commentsOn(open.check).forEach((comment, index) => {
    const row = add(list, 'div', 'comment');
    const toggle = button(row, comment.text, '', () => decide.toggleComment(open, comment));
    toggle.setAttribute(
        'aria-pressed', String(open.finding.mark?.comments.includes(comment.id) ?? false));
    toggle.title = `${counted(comment.uses, 'student')} so far`;
    toggle.prepend(
        add(toggle, 'kbd', index < 9 ? '' : 'blank', index < 9 ? String(index + 1) : ''));
    if (comment.points)
      add(toggle, 'b', comment.points < 0 ? 'fail' : 'pass', signed(comment.points));
    button(row, 'Edit', '', () => decide.editComment(open, comment), 'quiet')
        .setAttribute('aria-label', `Edit ${comment.text}`);
  });
  button(list, 'New comment', 'M', () => decide.editComment(open), 'new');
}

function drawFooter(open: Open): void {
  const more = add(footer, 'div', 'more');
  button(more, 'Adjust total', 'A', () => decide.adjustTotal(open), 'quiet');
  button(more, 'Decide all alike', 'X', () => decide.decideAlike(open), 'quiet');
  button(more, 'Give a hint', 'H', () => askForHint(open), 'quiet');
  button(more, 'Play it live', 'L', () => playLive(open), 'quiet');
  button(more, 'Undo', 'U', undo, 'quiet').disabled = !canUndo();
  button(more, choice.byStudent ? 'Next student' : 'Next check', 'C', () => goOn(true), 'quiet');
  const moves = add(footer, 'div', 'moves');
  button(moves, 'Back', 'B', goBack);
  button(moves, 'Skip', 'S', () => goOn());
  button(moves, 'Next', 'Enter', () => decide.next(open), 'primary');
}

export function drawPanel(open: Open): void {
  note.follow(open, open.finding.note);
  noteState.hidden = !note.isEdited();
  if (visit !== place.visit) requestAnimationFrame(() => body.scrollTop = 0);
  visit = place.visit;
  redraw(body, () => {
    drawStudent(open);
    drawFinding(open);
    drawMark(open);
    if (!open.rule.is_penalty) drawComments(open);
  });
  redraw(footer, () => drawFooter(open));
}
