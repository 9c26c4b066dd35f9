// Source as numbered, highlighted lines.
import highlighter from 'highlight.js/lib/highlight';
import cmake from 'highlight.js/lib/languages/cmake';
import cpp from 'highlight.js/lib/languages/cpp';
import cs from 'highlight.js/lib/languages/cs';
import java from 'highlight.js/lib/languages/java';
import makefile from 'highlight.js/lib/languages/makefile';
import mipsasm from 'highlight.js/lib/languages/mipsasm';
import python from 'highlight.js/lib/languages/python';
import xml from 'highlight.js/lib/languages/xml';

import {add} from './dom';
import {inertBody} from './markup';

// MIPS's is the nearest that there is to RISC-V's assembly.
const languages: Array<[RegExp, unknown]> = [
  [/\.(c|cc|cpp|cxx|h|hh|hpp|inl|tpp|shader)$/i, cpp],
  [/\.cs$/i, cs],
  [/\.java$/i, java],
  [/\.py$/i, python],
  [/\.(s|asm)$/i, mipsasm],
  [/\.(xml|xaml|ui|qrc|csproj|html?|svg)$/i, xml],
  [/cmakelists\.txt$|\.cmake$/i, cmake],
  [/makefile$|\.(mk|pro)$/i, makefile],
];
// Debian has an old version. What it makes is trusted no more than a student's own markup.
highlighter.configure({hideUpgradeWarningAcceptNoSupportOrSecurityUpdates: true});
languages.forEach(([, language], index) => highlighter.registerLanguage(String(index), language));

const linesInBlock = 40;
const firstLines = 50;
const restAfterMs = 80;

// Past these, highlighting could keep the page busy for seconds.
const longestText = 200000;
const tooLongLine = /^.{2000}/m;

// Highlights the first of the lines, as many as there are `texts`.
function colour(lines: HTMLElement[], texts: string[], language: number): void {
  let count = 0;
  const takeLine = () => {
    const text = lines[count++]?.lastElementChild;
    text?.replaceChildren();
    return text;
  };
  let current = takeLine();
  const put = (node: Node, className: string): void => {
    if (node instanceof Element)
      return node.childNodes.forEach(child => put(child, node.className || className));
    (node.textContent ?? '').split('\n').forEach((part, index) => {
      if (index > 0) current = takeLine();
      if (current && className && part) add(current, 'span', className, part);
      if (!className) current?.append(part);
    });
  };
  put(inertBody(highlighter.highlight(String(language), texts.join('\n'), true).value), '');
}

// Gives the lines, each with its number and then its text.
export function drawCode(parent: Element, name: string, source: string): HTMLElement[] {
  const texts = source.replace(/^\ufeff|\r?\n$/g, '').split(/\r\n?|\n/);
  const code = add(parent, 'div', 'code');
  let block = code;
  const lines = texts.map((text, index) => {
    // The browser lays out only the blocks that are in sight.
    if (index % linesInBlock === 0) block = add(code, 'div', 'block');
    const line = add(block, 'div', 'line');
    add(line, 'span', 'number', String(index + 1));
    add(line, 'span', 'text', text);
    return line;
  });
  const language = languages.findIndex(([pattern]) => pattern.test(name));
  if (language < 0 || source.length > longestText || tooLongLine.test(source)) return lines;
  // The first screenful does not wait for the rest.
  colour(lines, texts.slice(0, firstLines), language);
  if (texts.length > firstLines)
    setTimeout(() => code.isConnected && colour(lines, texts, language), restAfterMs);
  return lines;
}
