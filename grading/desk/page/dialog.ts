import {reason, run} from './actions';
import {add, leaveField} from './dom';

export interface Field {
  label: string;
  value?: string;
  help?: string;
  rows?: number;  // For text of several lines.
}

export interface Choice {
  label: string;
  key?: string;  // The first choice is also made by Enter.
  isDanger?: boolean;
  act: (values: string[]) => unknown;
}

export interface Question {
  title: string;
  text?: string;
  fields?: Field[];
  choices: Choice[];
}

export function openDialog(title: string, className = ''): HTMLDialogElement {
  const dialog = add(document.body, 'dialog', className);
  dialog.setAttribute('aria-label', title);
  add(dialog, 'h2', '', title);
  // `close` comes a frame later, and until then its field would swallow the next key.
  for (const event of ['cancel', 'close']) dialog.addEventListener(event, () => dialog.remove());
  leaveField();
  return dialog;
}

export function closeDialogs(): void {
  for (const dialog of [...document.querySelectorAll('dialog')]) dialog.remove();
}

function addField(form: HTMLElement, {label, value = '', help, rows}: Field) {
  const box = add(form, 'label', 'field');
  add(box, 'span', '', label);
  const input = rows ? Object.assign(add(box, 'textarea'), {rows}) : add(box, 'input');
  Object.assign(input, {value, autocomplete: 'off', spellcheck: !rows});
  if (help) add(box, 'small', '', help);
  return input;
}

// It closes at once, so that the next keys are the page's, and comes back if the answer is refused.
export function ask(question: Question, trouble = ''): void {
  const {title, text, fields = [], choices} = question;
  const dialog = openDialog(title);
  const form = add(dialog, 'form');
  if (text) add(form, 'p', '', text);
  const inputs = fields.map(field => addField(form, field));
  if (trouble) add(form, 'p', 'trouble', trouble).setAttribute('role', 'alert');
  const choose = (choice?: Choice) => {
    const values = inputs.map(input => input.value);
    dialog.close();
    dialog.remove();
    run(async () => {
      try {
        await choice?.act(values);
      } catch (error) {
        const typed = fields.map((field, index) => ({...field, value: values[index]}));
        ask({...question, fields: typed}, reason(error));
      }
    });
  };
  const row = add(form, 'div', choices.length > 2 ? 'choices stacked' : 'choices');
  const enter = fields.some(field => field.rows) ? 'Ctrl Enter' : 'Enter';
  for (const choice of [...choices, undefined]) {
    const isFirst = choice === choices[0] && !choice?.key;
    const element = add(row, 'button', isFirst ? 'primary' : choice?.isDanger ? 'danger' : '');
    element.type = 'button';
    add(element, 'span', '', choice?.label ?? 'Cancel');
    const key = choice ? choice.key ?? (isFirst ? enter : '') : 'Esc';
    if (key) add(element, 'kbd', '', key);
    element.addEventListener('click', () => choose(choice));
  }
  dialog.addEventListener('keydown', event => {
    const {target} = event;
    const isTyping = inputs.some(input => input === target);
    const isEnter = event.key === 'Enter' && !event.isComposing && !choices[0]?.key &&
        (event.ctrlKey || event.metaKey || target instanceof HTMLInputElement || target === dialog);
    const keyed = choices.find(choice => choice.key === event.key.toUpperCase() && !isTyping);
    if (!isEnter && !keyed) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) choose(keyed ?? choices[0]);
  });
  form.addEventListener('submit', event => event.preventDefault());
  dialog.tabIndex = -1;
  dialog.showModal();
  const first = choices[0]?.key ? undefined : inputs[0];
  (first ?? dialog).focus();
  if (first instanceof HTMLInputElement) first.select();
}
