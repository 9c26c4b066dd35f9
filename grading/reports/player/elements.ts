// Makes an element at the end of `parent`.
export function add<Tag extends keyof HTMLElementTagNameMap>(
    parent: Element, tag: Tag, className = '', text = ''): HTMLElementTagNameMap[Tag] {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

export function percent(part: number, whole: number): string {
  return `${100 * part / Math.max(whole, 1)}%`;
}
