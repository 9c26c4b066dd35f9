import {add, percent} from './elements';
import {Film, Frame, indexAt} from './film';

// What was clicked: a point in the game's own units, or a row of a terminal.
export type Pick = {
  tick: number
}&({
  x: number;
  y: number
}|{row: string});

const clickShowsMs = 350;

function decode(base64: string): Promise<ImageBitmap> {
  const bytes = Uint8Array.from(atob(base64), letter => letter.charCodeAt(0));
  return createImageBitmap(new Blob([bytes], {type: 'image/webp'}));
}

// The game's picture or terminal at one tick, with the inputs drawn over it.
export class Screen {
  private readonly canvas: HTMLCanvasElement;
  private readonly terminal: HTMLElement;
  private readonly game: HTMLElement;
  private readonly ring: HTMLElement;
  private readonly causeRing: HTMLElement;
  private readonly caption: HTMLElement;
  private tick = 0;
  private drawn = -1;  // The index of the frame that is shown.
  private drawing = Promise.resolve();

  constructor(parent: Element, private readonly film: Film, onPick?: (pick: Pick) => void) {
    const screen = add(parent, 'div', 'pg-screen');
    const picture = add(screen, 'div', 'pg-picture');
    const [width, height] = film.pixels;
    picture.style.setProperty('--aspect', String(width / height));
    this.canvas = add(picture, 'canvas');
    this.canvas.width = width;
    this.canvas.height = height;
    this.game = add(picture, 'div', 'pg-game');
    const [x, y, gameWidth, gameHeight] = film.game;
    Object.assign(this.game.style, {
      left: percent(x, width),
      top: percent(y, height),
      width: percent(gameWidth, width),
      height: percent(gameHeight, height),
    });
    this.ring = add(this.game, 'span', 'pg-ring');
    this.causeRing = add(this.game, 'span', 'pg-ring pg-cause');
    this.terminal = add(screen, 'div', 'pg-terminal');
    this.terminal.hidden = true;
    this.caption = add(screen, 'span', 'pg-caption');
    if (onPick) this.listen(onPick);
    screen.classList.toggle('pg-picks', onPick !== undefined);
  }

  show(tick: number): void {
    this.tick = tick;
    this.showInputs();
    const draw = () => this.draw(Math.max(indexAt(this.film.frames, this.tick), 0));
    this.drawing = this.drawing.then(draw, draw);
  }

  private listen(onPick: (pick: Pick) => void): void {
    this.game.addEventListener('click', event => {
      const box = this.game.getBoundingClientRect();
      const along = (offset: number, length: number, size: number) =>
          Math.min(Math.max(Math.floor(offset / length * size), 0), size - 1);
      onPick({
        tick: this.tick,
        x: along(event.clientX - box.left, box.width, this.film.size[0]),
        y: along(event.clientY - box.top, box.height, this.film.size[1]),
      });
    });
    this.terminal.addEventListener('click', event => {
      const row = event.target instanceof Element ? event.target.closest('.pg-row') : null;
      if (row) onPick({tick: this.tick, row: row.firstChild?.textContent ?? ''});
    });
  }

  private showInputs(): void {
    const {film, tick} = this;
    const place = (ring: HTMLElement, at: [number, number]|null|undefined) => {
      ring.hidden = !at;
      if (!at) return;
      ring.style.left = percent(at[0], film.size[0]);
      ring.style.top = percent(at[1], film.size[1]);
    };
    // An input at one tick drives the step to the next.
    const click = film.clicks[indexAt(film.clicks, tick - 1)];
    const isRecent = click && (tick - click.tick) * film.tick_ms <= clickShowsMs;
    place(this.ring, isRecent ? [click.x, click.y] : null);
    const isAtIssue = film.cause && film.cause.tick <= tick && tick <= (film.moment ?? film.length);
    const cause = isAtIssue ? film.cause : null;
    place(this.causeRing, cause?.click);
    this.caption.hidden = !cause;
    this.caption.textContent = cause?.label ?? '';
  }

  private async draw(index: number): Promise<void> {
    const {frames} = this.film;
    const frame = frames[index];
    if (!frame || index === this.drawn) return;
    if (frame.rows) {
      this.drawRows(frame.rows);
    } else {
      const goesOn = (first: number) => first - 1 === this.drawn;
      let first = index;
      while (first > 0 && !frames[first]?.is_whole && !goesOn(first)) --first;
      await this.drawImages(frames.slice(first, index + 1));
    }
    this.terminal.hidden = !frame.rows;
    this.canvas.parentElement?.toggleAttribute('hidden', frame.rows !== undefined);
    this.terminal.scrollTop = this.terminal.scrollHeight;
    this.drawn = index;
  }

  private async drawImages(frames: Frame[]): Promise<void> {
    const images = await Promise.all(frames.map(frame => decode(frame.image ?? '')));
    for (const [index, image] of images.entries()) {
      const {x = 0, y = 0} = frames[index] ?? {};
      this.canvas.getContext('2d')?.drawImage(image, x, y);
      image.close();
    }
  }

  private drawRows(indexes: number[]): void {
    this.terminal.textContent = '';
    for (const index of indexes) {
      const {text = '', reading = ''} = this.film.rows[index] ?? {};
      const row = add(this.terminal, 'div', reading ? 'pg-row pg-read' : 'pg-row');
      add(row, 'span', '', text);
      if (reading) add(row, 'small', '', reading);
    }
  }
}
