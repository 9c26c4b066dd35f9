import {add} from 'grading/reports/player/elements';

import {run} from './actions';

export {add};

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no ${id}.`);
  return element;
}

export function button(
    parent: Element, text: string, key: string, act: () => unknown,
    className = ''): HTMLButtonElement {
  const element = add(parent, 'button', className);
  element.type = 'button';
  add(element, 'span', '', text);
  if (key) add(element, 'kbd', '', key);
  // A click leaves the focus alone, so that Enter and Space still mean what the page says.
  element.addEventListener('mousedown', event => event.preventDefault());
  element.addEventListener('click', () => run(act));
  return element;
}

// Fills the element anew, and keeps the keyboard at the same place in it.
export function redraw(element: HTMLElement, fill: () => void): void {
  const stops = () => [...element.querySelectorAll<HTMLElement>('button, a')];
  const place = stops().findIndex(stop => stop === document.activeElement);

  element.replaceChildren();
  fill();

  if (place >= 0) stops()[place]?.focus({preventScroll: true});
}

export function notice(parent: Element, title: string, text = ''): HTMLElement {
  const element = add(parent, 'div', 'notice');
  add(element, 'strong', '', title);
  if (text) add(element, 'p', '', text);
  return element;
}

export function leaveField(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
