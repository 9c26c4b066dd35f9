import {Row} from './api';

export function pointsText(points: number): string {
  return String(points / 100).replace('-', '−');
}

export function signed(points: number): string {
  return (points > 0 ? '+' : '') + pointsText(points);
}

// "7.5", "7,5", "+2" or "-.25", in hundredths.
export function readPoints(typed: string): number {
  const text = typed.normalize('NFKC').replace(/[\s%]/g, '').replace(',', '.').replace('−', '-');
  if (/^[-+]?(\d+\.?\d?\d?|\.\d\d?)$/.test(text)) return Math.round(Number(text) * 100);
  throw new Error('Give a number with at most two decimals, such as 7.5.');
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function nameOf(row: Row): string { return row.name || row.key; }
