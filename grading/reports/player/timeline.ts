import {add, percent} from './elements';
import {Film, timecode} from './film';

const mostLanes = 13;
// Spans that are nearer than this share of the whole are drawn as one.
const finestShare = 1 / 1000;

function merged(spans: Array<[number, number]>, length: number): Array<[number, number]> {
  const result: Array<[number, number]> = [];
  for (const [from, to] of spans) {
    const last = result[result.length - 1];
    if (last && from - last[1] < length * finestShare) {
      last[1] = to;
    } else {
      result.push([from, to]);
    }
  }
  return result;
}

// The markers and the verdict's moment, over a lane for each input. It is scrubbed by pointer.
export class Timeline {
  private readonly track: HTMLElement;
  private readonly head: HTMLElement;
  private readonly laneNames: HTMLElement[] = [];

  constructor(parent: Element, private readonly film: Film, seek: (tick: number) => void) {
    const timeline = add(parent, 'div', 'pg-timeline');
    const names = add(timeline, 'div', 'pg-names');
    this.track = add(timeline, 'div', 'pg-track');
    this.track.setAttribute('role', 'slider');
    this.track.setAttribute('aria-label', 'Time');
    this.track.setAttribute('aria-valuemin', '0');
    this.track.setAttribute('aria-valuemax', String(film.length));

    add(names, 'div', '', film.markers.length ? 'markers' : '');
    const markers = add(this.track, 'div', 'pg-lane');
    for (const {tick, text} of film.markers.slice(0, 1 / finestShare)) {
      this.put(markers, 'pg-marker', tick).title = text;
    }
    for (const {name, spans} of film.lanes.slice(0, mostLanes)) {
      this.laneNames.push(add(names, 'div', '', name));
      const lane = add(this.track, 'div', 'pg-lane');
      for (const [from, to] of merged(spans, film.length)) {
        this.put(lane, 'pg-span', from).style.width = percent(to - from, film.length);
      }
    }
    if (film.moment !== null) this.put(this.track, 'pg-moment', film.moment).title = 'The verdict';
    this.head = this.put(this.track, 'pg-head', 0);

    const scrub = (event: PointerEvent) => {
      const box = this.track.getBoundingClientRect();
      seek(Math.round((event.clientX - box.left) / box.width * film.length));
    };
    this.track.addEventListener('pointerdown', event => {
      this.track.setPointerCapture(event.pointerId);
      scrub(event);
    });
    this.track.addEventListener('pointermove', event => {
      if (this.track.hasPointerCapture(event.pointerId)) scrub(event);
    });
  }

  show(tick: number): void {
    this.head.style.left = percent(tick, this.film.length);
    this.track.setAttribute('aria-valuenow', String(tick));
    this.track.setAttribute('aria-valuetext', timecode(this.film, tick));
    this.laneNames.forEach((name, index) => {
      const isDown = this.film.lanes[index]?.spans.some(([from, to]) => from < tick && tick <= to);
      name.classList.toggle('pg-down', isDown === true);
    });
  }

  private put(parent: Element, className: string, tick: number): HTMLElement {
    const element = add(parent, 'span', className);
    element.style.left = percent(tick, this.film.length);
    return element;
  }
}
