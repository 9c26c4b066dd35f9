// Which part of a student's work an item is about.
import {WorkFile} from './api';
import {Open} from './place';
import {store} from './store';

export type Tab = 'replay'|'source'|'documents';

export interface Subject {
  tab: Tab;
  file?: WorkFile;
  line?: number;
  lack?: string;  // What the rule asks for, and was not handed in.
}

export function tabOf({way}: WorkFile): Tab {
  return way === 'source' || way === 'other' ? 'source' : 'documents';
}

// Places such as src/main.cpp:12 or Game.cs(12,5).
export function mentions(text: string):
    Array<{file: string; line: number; start: number; end: number}> {
  return [...text.matchAll(/([^\s'"(,]+\.[A-Za-z]\w*)[:(](\d+)/g)].map(found => {
    const start = found.index ?? 0;
    return {
      file: found[1] ?? '',
      line: Number(found[2]),
      start,
      end: start + (found[0]?.length ?? 0)
    };
  });
}

// A message may give more of a path than the list has, or less.
export function fileCalled(path: string, files: WorkFile[]): WorkFile|undefined {
  const longest = [...files].sort((left, right) => right.name.length - left.name.length);
  return longest.find(({name}) => `/${path}`.endsWith(`/${name}`)) ??
      files.find(({name}) => name.endsWith(path));
}

function wordsIn(text: string): string[] {
  return text.replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .split(/[^a-z]+/)
      .filter(word => word.length > 3);
}

const fallbacks: Record<WorkFile['way'], number> = {
  document: 3,
  markdown: 2,
  text: 1,
  source: 1,
  video: 0.5,
  picture: 0,
  other: -9
};

// The one whose name has most of the rule's words. Those of its id and its opening count for more.
export function bestFile({rule}: Open, files: WorkFile[]): WorkFile|undefined {
  const words = wordsIn(`${rule.id} ${rule.rule}`);
  const scored = files.map(file => {
    const own = wordsIn(file.name.replace(/^.*\/|\.\w+$/g, ''));
    const fit = (word: string) => {
      const place = words.findIndex(other => other.startsWith(word) || word.startsWith(other));
      return place < 0 ? -1 : place < 4 ? 10 : 0.5;
    };
    const isBoilerplate = /licen[sc]e|changelog/i.test(file.name);
    const score = own.reduce((sum, word) => sum + fit(word), 0) + fallbacks[file.way] +
        (/(^|\/)(main|program|readme)\./i.test(file.name) ? 2 : 0) + (isBoilerplate ? -9 : 0) +
        Math.min(file.bytes / 1e5, 0.4);
    return {file, score};
  });
  return scored.sort((left, right) => right.score - left.score)[0]?.file;
}

const asked: Array<[RegExp, Array<WorkFile['way']>, string]> = [
  [/\b(video|screencast)s?\b/i, ['video'], 'video'],
  [
    /\b(report|readme|write-?up|essay|document(ation)?|proposal)s?\b/i,
    ['document', 'markdown', 'text'], 'document'
  ],
  [/\b(screenshot|diagram|photo)s?\b/i, ['picture', 'document'], 'picture'],
];

export function subjectOf(open: Open, files: WorkFile[]): Subject {
  const {rule, finding} = open;
  if (finding.has_replay) return {tab: 'replay'};
  for (const {file: path, line} of mentions([finding.message, ...finding.notes].join(' '))) {
    const file = fileCalled(path, files);
    if (file) return {tab: tabOf(file), file, line};
  }
  const within = (tab: Tab) => bestFile(open, files.filter(file => tabOf(file) === tab));
  const about = `${rule.id} ${rule.rule}`;
  const wanted = asked.filter(([pattern]) => rule.manual && pattern.test(about))
                     .sort(([left], [right]) => about.search(left) - about.search(right))[0];
  if (wanted) {
    const file = bestFile(open, files.filter(({way}) => wanted[1].includes(way)));
    return {tab: 'documents', file: file ?? within('documents'), lack: file ? '' : wanted[2]};
  }
  if (rule.manual && /\b(looks?|shown|seen|screen|animat\w+)\b/i.test(about) && anyReplay(open))
    return {tab: 'replay'};
  const file = within('source') ?? within('documents');
  return {tab: file ? tabOf(file) : 'source', file};
}

// The item's own check, or else the first that has a replay.
export function anyReplay({check, finding, details}: Open): string|undefined {
  return finding.has_replay ? check :
                              store.rules.find(({id}) => details.findings[id]?.has_replay)?.id;
}
