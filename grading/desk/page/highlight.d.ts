declare module 'highlight.js/lib/highlight' {
  const library: {
    configure(options: object): void; registerLanguage(name: string, language: unknown): void;
    highlight(language: string, text: string, ignoresErrors: boolean): {value: string};
  };
  export default library;
}

declare module 'highlight.js/lib/languages/*';
