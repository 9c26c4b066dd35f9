// Telling Playgrade what it could not work out, and grading that student again.
import {Pick} from 'grading/reports/player/player';

import {say} from './actions';
import {get, post} from './api';
import {ask, Choice} from './dialog';
import {Open} from './place';
import {anyReplay} from './relevance';
import {replay} from './replay';
import {catchUp} from './store';
import {nameOf} from './words';

const meanings: Record<string, string> = {
  start: 'the button that starts the game',
  grid: 'one cell of the level',
  box: 'a box of the first level',
  target: 'a target of the first level',
  counter: 'the counter of moves',
};

async function begin(path: string, body: object, news: string): Promise<void> {
  await post(path, body);
  say(news);
  await catchUp();
}

// With no key, the whole class.
export function regrade(key = ''): Promise<void> {
  return begin('regrade', {key}, 'Grading again. You can go on marking.');
}

export function playLive({key}: Open): Promise<void> {
  return begin(
      'play', {key},
      'The game opens in a window where the desk runs. F4 ends it, and keeps the route.');
}

function giveHint({key}: Open, hint: object): Promise<void> {
  return begin(
      'hints', {key, ...hint}, 'The hint is stored, and this student is being graded again.');
}

function pickPoint(prompt: string, act: (point: {x: number; y: number}) => unknown): void {
  replay.pick({prompt, act: (pick: Pick) => 'x' in pick ? act(pick) : pickPoint(prompt, act)});
}

function pickPlace(open: Open, name: string, isRectangle: boolean): void {
  const give = (value: string) => giveHint(open, {table: '', name, value: `{ ${value} }`});
  const what = meanings[name] ?? name;
  if (!isRectangle) return pickPoint(`Click on ${what}.`, ({x, y}) => give(`x = ${x}, y = ${y}`));
  return pickPoint(
      `Click on one corner of ${what}.`,
      one => pickPoint(
          'Click on the opposite corner.',
          other => give(
              `x = ${Math.min(one.x, other.x)}, y = ${Math.min(one.y, other.y)}, ` +
              `width = ${Math.abs(one.x - other.x) + 1}, height = ${
                  Math.abs(one.y - other.y) + 1}`)));
}

// A row of a console game is either a choice, or a question that needs an answer.
function pickRow(open: Open, table: 'words'|'answers'): void {
  const isChoice = table === 'words';
  const explain = (row: string) => ask({
    title: isChoice ? 'What does this choice mean?' : 'What should be typed here?',
    fields: [
      isChoice ? {
        label: 'It means',
        help: 'Such as attack, defend, flee, duel, new, load, save, rest, item or exit.'
      } :
                 {label: 'The answer'},
      {
        label: isChoice ? 'The game\'s words' : 'A part of the question',
        value: row.replace(/^[\W\d]*(\w[.)\]]\s)?|[\s:?>|*]*$/g, '')
      },
    ],
    choices: [{
      label: 'Store and regrade',
      act: ([typed = '', words = '']) => {
        const [name, value] = isChoice ? [typed.trim().toLowerCase(), words] : [words, typed];
        return giveHint(open, {table, name, value: JSON.stringify(value)});
      },
    }],
  });
  replay.pick({
    prompt: `Click on the ${isChoice ? 'choice' : 'question'}.`,
    act: pick => 'row' in pick && explain(pick.row)
  });
}

export async function askForHint(open: Open): Promise<void> {
  const {text, names} = await get<{text: string; names: string[]}>('hints', {student: open.key});
  const title = `Hints for ${nameOf(open.row)}`;
  const edit = () => ask({
    title,
    fields: [{
      label: 'In TOML',
      value: text,
      rows: 10,
      help: names.length ? `It takes ${names.join(', ')}.` : ''
    }],
    choices: [{label: 'Store and regrade', act: ([typed]) => giveHint(open, {text: typed})}],
  });
  const choices: Choice[] =
      names.filter(name => name.endsWith('.x'))
          .map(name => name.slice(0, -2))
          .map(name => ({
                 label: `Click on ${meanings[name] ?? name}`,
                 act: () => pickPlace(open, name, names.includes(`${name}.width`)),
               }));
  if (names.some(name => name.startsWith('answers.'))) {
    choices.push(
        {label: 'Click on a choice that was not understood', act: () => pickRow(open, 'words')},
        {label: 'Click on a question that was not answered', act: () => pickRow(open, 'answers')});
  }
  if (choices.length === 0 || !anyReplay(open)) return edit();
  choices.push({label: 'Write the hints yourself', act: edit});
  return ask(
      {title, choices: choices.map((choice, index) => ({...choice, key: String(index + 1)}))});
}
