// A film, as viewer/export/film.cpp writes it. Times are in ticks.

export interface Frame {
  tick: number;
  // A WebP in base64. Unless `is_whole`, it is drawn over the frames before it, from x and y.
  image?: string;
  is_whole?: boolean;
  x?: number;
  y?: number;
  // A terminal's rows, as indexes into the film's `rows`.
  rows?: number[];
}

export interface Row {
  text: string;
  reading: string;  // What Playgrade made of it, if anything.
}

export interface Click {
  tick: number;
  x: number;
  y: number;
}

export interface Film {
  tick_ms: number;
  length: number;
  moment: number|null;  // That of the verdict.
  // The click or key that the moment is about.
  cause: {tick: number; label: string; click: [number, number] | null}|null;
  size: [number, number];                  // The game's, in which clicks are given.
  pixels: [number, number];                // The images'.
  game: [number, number, number, number];  // Where the game is in them: x, y, width and height.
  frames: Frame[];                         // In order, from tick 0.
  rows: Row[];
  markers: Array<{tick: number; text: string}>;
  lanes: Array<{name: string; spans: Array<[number, number]>}>;
  clicks: Click[];
}

// The index of the last item at or before the tick, or -1.
export function indexAt(items: ReadonlyArray<{tick: number}>, tick: number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.tick ?? Infinity) <= tick) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low - 1;
}

// "1:02.50"
export function timecode(film: Film, tick: number): string {
  const ms = tick * film.tick_ms;
  return `${Math.floor(ms / 60000)}:${
      (Math.floor(ms % 60000 / 10) / 100).toFixed(2).padStart(5, '0')}`;
}
