// HTML that came from a student's file. Only the elements named here are made, and no attribute of
// theirs is copied.
import {add} from './dom';

const kept = new Set(
    ('blockquote br code del em h1 h2 h3 h4 h5 h6 hr li ol p pre strong sub sup table tbody td ' +
     'th thead tr ul b i')
        .split(' '));

// In a document of its own, where nothing runs or loads.
export function inertBody(html: string): HTMLElement {
  return new DOMParser().parseFromString(`<body>${html}`, 'text/html').body;
}

// `pictureAt` gives the address of a picture among the student's files.
export function copyMarkup(
    from: Node, to: Element, pictureAt: (path: string) => string | undefined): void {
  for (const node of from.childNodes) {
    if (node instanceof Text) to.append(node.data);
    if (!(node instanceof Element) || node.matches('script, style, template')) continue;
    const target = node.getAttribute(node.localName === 'img' ? 'src' : 'href') ?? '';
    if (node.localName === 'img') {
      const src = pictureAt(target);
      const alt = node.getAttribute('alt') || target;
      if (src) Object.assign(add(to, 'img'), {src, alt});
      if (!src) add(to, 'span', 'dim', `[a picture that was not handed in: ${alt}]`);
    } else if (node.localName === 'a' && /^https?:\/\//i.test(target)) {
      const link = Object.assign(
          add(to, 'a'), {href: target, title: target, target: '_blank', rel: 'noreferrer'});
      copyMarkup(node, link, pictureAt);
    } else {
      const own =
          kept.has(node.localName) ? to.appendChild(document.createElement(node.localName)) : to;
      copyMarkup(node, own, pictureAt);
    }
  }
}
