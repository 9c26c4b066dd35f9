import './player.css';

import {add} from './elements';
import {Film, indexAt, timecode} from './film';
import {Pick, Screen} from './screen';
import {Timeline} from './timeline';

export type{Film, Pick};

export interface PlayerOptions {
  onPick?: (pick: Pick) => void;  // Called for a click on the game's picture or terminal.
}

const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32];
const leadUpMs = 2000;

// Plays a film at the end of `parent`. It opens paused, at the verdict's moment.
export class Player {
  readonly element: HTMLElement;
  private readonly screen: Screen;
  private readonly timeline: Timeline;
  private readonly playButton: HTMLButtonElement;
  private readonly speedButton: HTMLButtonElement;
  private readonly clock: HTMLElement;
  private readonly marker: HTMLElement;
  private position = 0;  // In ticks, with a fraction while it plays.
  private speed = 1;
  private animation: number|null = null;

  constructor(parent: Element, private readonly film: Film, options: PlayerOptions = {}) {
    this.element = add(parent, 'div', 'pg-player');
    this.element.tabIndex = 0;
    this.element.setAttribute('role', 'group');
    this.element.setAttribute('aria-label', 'Replay. Space plays, and the arrow keys step.');
    this.screen = new Screen(this.element, film, options.onPick);

    const controls = add(this.element, 'div', 'pg-controls');
    const button = (text: string, title: string, act: () => void) => {
      const element = add(controls, 'button', '', text);
      Object.assign(element, {type: 'button', title, tabIndex: -1});
      element.addEventListener('click', () => {
        act();
        this.element.focus({preventScroll: true});
      });
      return element;
    };
    this.playButton = button('Play', 'Play or pause (Space)', () => this.toggle());
    button('‹', 'Step back (Left)', () => this.step(-1));
    button('›', 'Step on (Right)', () => this.step(1));
    this.speedButton = button(
        '1×', 'Speed (- and +)', () => this.setSpeed(this.speed >= 8 ? 0.25 : this.speed * 2));
    if (film.moment !== null) button('Verdict', 'Go to the verdict (V)', () => this.toMoment());
    this.marker = add(controls, 'span', 'pg-marker-text');
    this.clock = add(controls, 'span', 'pg-clock');

    this.timeline = new Timeline(this.element, film, tick => this.seek(tick));
    this.element.addEventListener('keydown', event => {
      if (!this.handleKey(event)) return;
      event.preventDefault();
      event.stopPropagation();
    });
    this.toMoment();
  }

  get tick(): number { return Math.floor(this.position); }



  // Pauses there.
  private seek(tick: number): void {
    this.pause();
    this.show(tick);
  }

  private toMoment(): void { this.seek(this.film.moment ?? this.film.length); }

  // Plays what leads up to the verdict, and pauses on it.
  playLeadUp(): void {
    const {cause, moment, length, tick_ms: tickMs} = this.film;
    const end = moment ?? length;
    this.seek(Math.min(end - leadUpMs / tickMs, cause?.tick ?? end));
    this.play(end);
  }

  play(until = this.film.length): void {
    this.pause();
    if (this.tick >= this.film.length) this.position = 0;
    let last = performance.now();
    const advance = (now: number) => {
      const ticks = Math.max(now - last, 0) * this.speed / this.film.tick_ms;
      last = now;
      this.animation = requestAnimationFrame(advance);
      this.show(Math.min(this.position + ticks, until));
      if (this.position >= until) this.pause();
    };
    this.animation = requestAnimationFrame(advance);
    this.playButton.textContent = 'Pause';
  }

  // Call it too before the player is taken off the page.
  pause(): void {
    if (this.animation !== null) cancelAnimationFrame(this.animation);
    this.animation = null;
    this.playButton.textContent = 'Play';
  }

  toggle(): void {
    if (this.animation !== null) {
      this.pause();
    } else if (this.tick === this.film.moment && this.tick === this.film.length) {
      this.playLeadUp();
    } else {
      this.play();
    }
  }

  // Gives whether the key is one of the player's. A page may pass on keys that it has no use for.
  handleKey(event: KeyboardEvent): boolean {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const move = (way: number) =>
        event.shiftKey ? this.seek(this.tick + way * 1000 / this.film.tick_ms) : this.step(way);
    const faster = (steps: number) =>
        this.setSpeed(speeds[speeds.findIndex(speed => speed >= this.speed) + steps] ?? this.speed);
    const actions: Record<string, () => unknown> = {
      ' ': () => this.toggle(),
      'ArrowLeft': () => move(-1),
      'ArrowRight': () => move(1),
      ',': () => this.step(-1),
      '.': () => this.step(1),
      '[': () => this.step(-1, this.film.markers),
      ']': () => this.step(1, this.film.markers),
      'Home': () => this.seek(0),
      'End': () => this.seek(this.film.length),
      '-': () => faster(-1),
      '+': () => faster(1),
      '=': () => faster(1),
      'v': () => this.toMoment(),
      'r': () => this.playLeadUp(),
    };
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    action?.();
    return action !== undefined;
  }

  private step(way: number, stops: ReadonlyArray<{tick: number}> = this.film.frames): void {
    const index = way > 0 ? indexAt(stops, this.tick) + 1 : indexAt(stops, this.tick - 1);
    this.seek(stops[index]?.tick ?? (way > 0 ? this.film.length : 0));
  }

  private setSpeed(speed: number): void {
    this.speed = speed;
    this.speedButton.textContent = `${speed}×`;
  }

  private show(position: number): void {
    const {film} = this;
    this.position = Math.min(Math.max(position, 0), film.length);
    this.timeline.show(this.tick);
    this.clock.textContent = `${timecode(film, this.tick)} / ${timecode(film, film.length)}`;
    this.clock.title = `Tick ${this.tick}`;
    const marker = film.markers[indexAt(film.markers, this.tick)];
    this.marker.textContent = this.marker.title = marker?.text ?? '';
    this.screen.show(this.tick);
  }
}
