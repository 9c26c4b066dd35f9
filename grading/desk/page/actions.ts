// What a marker does is done in order, each once the last has been stored.

let queue = Promise.resolve();
let unfinished = 0;
let toastTimer = 0;
let finish = () => Promise.resolve();

export function say(text: string, kind: 'news'|'trouble' = 'news'): void {
  const toast = document.getElementById('toast');
  if (!toast) return;
  toast.textContent = text;
  toast.className = kind;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.className = '', kind === 'news' ? 2500 : 9000);
}

export function reason(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  // Messages that were written for the command line are not yet sentences.
  return /[.?]$/.test(text) ? text : `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

export function isBusy(): boolean { return unfinished > 0; }

export function afterEach(act: () => Promise<void>): void { finish = act; }

export function run(act: () => unknown): void {
  ++unfinished;
  document.body.setAttribute('aria-busy', 'true');
  queue = queue.then(async () => {
    try {
      await act();
    } catch (error) {
      say(reason(error), 'trouble');
    }
    await finish().catch(error => say(reason(error), 'trouble'));
    document.body.setAttribute('aria-busy', String(--unfinished > 0));
  });
}
