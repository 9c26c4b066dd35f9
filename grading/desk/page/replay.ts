// The run behind a verdict, or behind any other of the student's.
import {Film, Pick, Player} from 'grading/reports/player/player';

import {run} from './actions';
import {recall} from './api';
import {add, button, notice} from './dom';
import {show} from './evidence';
import {Open} from './place';
import {anyReplay} from './relevance';
import {store} from './store';

let player: Player|undefined;
let chosen: string|undefined;
let picking: {prompt: string; act: (pick: Pick) => unknown}|undefined;

// A mark changes a student's revision and no replay, so only a regrade makes this a new version.
export function filmOf({key, details}: Open, check: string): Promise<Film> {
  const regrades = store.errands.filter(errand => errand.state === 'done').length;
  return recall(
      `${details.work} ${regrades} ${details.findings[check]?.message}`, 'film',
      {student: key, check});
}

function checkShown(open: Open): string|undefined { return chosen ?? anyReplay(open); }

function drawPrompt(): void {
  document.querySelector('.prompt')?.remove();
  const stage = player?.element.parentElement;
  stage?.classList.toggle('picking', picking !== undefined);
  if (picking && stage)
    stage.prepend(add(stage, 'div', 'prompt', `${picking.prompt} Esc gives up.`));
}

export const replay = {
  async show(stage: HTMLElement, open: Open): Promise<void> {
    const check = checkShown(open);
    if (!check)
      return void notice(stage, 'There is no replay', 'Nothing of this student\'s was played.');
    const film = await filmOf(open, check);
    if (!stage.isConnected) return;
    stage.classList.add('film');
    const lanes = Math.min(film.lanes.length, 13) + 1;
    stage.style.setProperty('--pg-height', `calc(100vh - ${200 + lanes * 14}px)`);
    const onPick = (pick: Pick) => {
      const asked = picking;
      if (!asked) return;
      replay.pick();
      run(() => asked.act(pick));
    };
    player = new Player(stage, film, {onPick});
    drawPrompt();
    if (!picking) player.playLeadUp();
  },

  drawList(list: HTMLElement, open: Open): void {
    for (const {id} of store.rules.filter(rule => open.details.findings[rule.id]?.has_replay)) {
      const element = button(list, id, '', () => {
        chosen = id;
        show({tab: 'replay'});
      });
      element.tabIndex = -1;
      element.setAttribute('aria-current', String(id === checkShown(open)));
    }
  },

  // The next click on the picture goes to `act`. With nothing, clicks do nothing again.
  pick(asked?: typeof picking): void {
    picking = asked;
    if (asked && !player?.element.isConnected) return show({tab: 'replay'});
    player?.pause();
    drawPrompt();
  },

  isPicking: () => picking !== undefined,
  again: () => player?.playLeadUp(),
  handleKey: (event: KeyboardEvent) => player?.handleKey(event) ?? false,

  stop(): void {
    player?.pause();
    player = undefined;
  },

  forget(): void {
    replay.stop();
    chosen = picking = undefined;
  },
};
