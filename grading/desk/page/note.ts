// The note that goes with a mark. What is being typed outlasts each redrawing of the panel.

const field = document.createElement('textarea');
field.rows = 2;
field.placeholder = 'A note for this student alone';
field.setAttribute('aria-label', 'Note');
let stored = '';

export const note = {
  field,
  text: () => field.value.trim(),
  isEdited: () => field.value.trim() !== stored,
  drop: () => field.value = stored,
  settle: () => stored = field.value.trim(),

  follow(text: string, isNewItem: boolean): void {
    if (isNewItem || !note.isEdited()) field.value = text;
    stored = text;
  },
};
