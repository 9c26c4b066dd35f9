// Reports, pictures and videos. A student's own bytes reach the page only as a picture or a video.
import {reason} from './actions';
import {address, get, recall, WorkFile} from './api';
import {add, notice} from './dom';
import {workOf} from './evidence';
import {copyMarkup, inertBody} from './markup';
import {Open} from './place';
import {fileCalled} from './relevance';
import {source} from './source';
import {counted} from './words';

function addressOf({key}: Open, {name}: WorkFile, more = {}, path = 'file'): string {
  return address(path, {student: key, file: name, ...more});
}

function converted<T>({key, details}: Open, {name}: WorkFile, path: string): Promise<T> {
  return recall(details.work, path, {student: key, file: name});
}

function downloadLink(parent: Element, open: Open, file: WorkFile): void {
  const download = file.name.replace(/.*\//, '');
  Object.assign(
      add(parent, 'a', 'download', `Download ${download}`),
      {href: addressOf(open, file), download});
}

export function offerDownload(
    stage: HTMLElement, open: Open, file: WorkFile, why: unknown): undefined {
  downloadLink(notice(stage, 'This cannot be shown here', reason(why)), open, file);
  return undefined;
}

async function showPages(stage: HTMLElement, open: Open, file: WorkFile): Promise<void> {
  const texts = await converted<string[]>(open, file, 'pages');
  const pages = add(stage, 'div', 'pages');
  const words = texts.join(' ').split(/\s+/).filter(word => word).length;
  const about =
      add(pages, 'p', 'dim', `${counted(texts.length, 'page')}, ${counted(words, 'word')} · `);
  downloadLink(about, open, file);
  texts.forEach((alt, index) => {
    const src = addressOf(open, file, {number: index + 1}, 'page');
    Object.assign(add(pages, 'img'), {loading: 'lazy', alt, src});
  });
}

async function showMarkdown(stage: HTMLElement, open: Open, file: WorkFile): Promise<void> {
  const [html, {files}] =
      await Promise.all([converted<string>(open, file, 'markdown'), workOf(open)]);
  const pictures = files.filter(({way}) => way === 'picture');
  copyMarkup(inertBody(html), add(stage, 'article', 'prose'), path => {
    const plain = new URLSearchParams(`p=${path.replace(/\+/g, '%2B')}`).get('p') ?? '';
    const picture = path ? fileCalled(plain.replace(/^(\.*\/)+|\?.*/g, ''), pictures) : undefined;
    return picture && addressOf(open, picture);
  });
}

// One that this browser cannot play is converted first.
function showVideo(stage: HTMLElement, open: Open, file: WorkFile): void {
  const video = Object.assign(add(stage, 'video'), {controls: true, src: addressOf(open, file)});
  const convert = async () => {
    video.remove();
    const waiting =
        notice(stage, 'Converting the video', 'You can mark others meanwhile, and come back.');
    try {
      await get('video', {student: open.key, file: file.name});
      stage.append(Object.assign(video, {src: addressOf(open, file, {converted: 1})}));
    } catch (error) {
      offerDownload(stage, open, file, error);
    }
    waiting.remove();
  };
  const isUnseen = () =>
      !video.src.includes('converted=') && video.isConnected && !video.videoWidth;
  for (const event of ['error', 'loadedmetadata'])
    video.addEventListener(event, () => isUnseen() && convert());
}

export async function showDocument(stage: HTMLElement, open: Open, file: WorkFile): Promise<void> {
  try {
    if (file.way === 'document') await showPages(stage, open, file);
    if (file.way === 'markdown') await showMarkdown(stage, open, file);
  } catch (error) {
    offerDownload(stage, open, file, error);
    if (file.way === 'markdown') await source.show(stage, open, file);
  }
  if (file.way === 'text') await source.show(stage, open, file);
  if (file.way === 'video') showVideo(stage, open, file);
  if (file.way !== 'picture') return;
  const picture =
      Object.assign(add(stage, 'img', 'picture'), {alt: file.name, src: addressOf(open, file)});
  picture.addEventListener('error', () => {
    picture.remove();
    offerDownload(stage, open, file, 'The picture is damaged.');
  });
}

export async function prefetchDocument(open: Open, file: WorkFile): Promise<void> {
  if (file.way === 'markdown') await converted(open, file, 'markdown');
  if (file.way !== 'document') return;
  await converted(open, file, 'pages');
  new Image().src = addressOf(open, file, {number: 1}, 'page');
}
