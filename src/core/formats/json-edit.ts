import { applyEdits, modify, type JSONPath } from 'jsonc-parser';

export interface JsonEdit {
  /** Missing parents are created. The index -1 appends to an array. */
  path: JSONPath;
  /** Undefined removes the entry. */
  value: unknown;
}

/** Changes a JSON text in place, keeping its comments, indentation, line endings and byte order mark. */
export function editJson(text: string, edits: readonly JsonEdit[]): string {
  const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
  const edited = edits.reduce(
    (current, { path, value }) => applyEdits(current, modify(current, path, value, { formattingOptions })),
    text.slice(mark.length).trim() ? text.slice(mark.length) : '{}\n',
  );
  return mark + edited;
}
