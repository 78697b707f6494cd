// Every start of the program loads the validators that it may use, and most of ajv's code for them is about reporting.

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const REPORT = new RegExp(
  String.raw`const (err\d+) = \{instancePath(?::(.*?))?,schemaPath:${STRING},keyword:(${STRING}),params:(\{.*?\}),message:(.*?)\};` +
    String.raw`if\(vErrors === null\)\{vErrors = \[\1\];\}else \{vErrors\.push\(\1\);\}`,
  'g',
);
const NOTE = `function note(errors, instancePath, keyword, params, message) {
  (errors ??= []).push({ instancePath, keyword, params, message });
  return errors;
}`;
const SCHEMA = /const (schema\d+) = (\{.*?\});(?=const |function |export )/g;
const PART_OF_A_SCHEMA = new RegExp(String.raw`\b(schema\d+)((?:\.\w+|\[(?:\d+|${STRING})\])+)`, 'g');

/** The same checks and messages, with a call for each report, and only those parts of the schemas that they read. */
export function compactValidators(code) {
  const schemas = new Map([...code.matchAll(SCHEMA)].map(([, name, json]) => [name, JSON.parse(json)]));
  const partOf = (_, name, path) => JSON.stringify(new Function('schema', `return schema${path}`)(schemas.get(name)));
  const compact = code
    .replace(SCHEMA, '')
    .replace(PART_OF_A_SCHEMA, partOf)
    .replace(
      REPORT,
      (_, __, path = 'instancePath', ...rest) => `vErrors = note(vErrors, ${path}, ${rest.slice(0, 3)});`,
    );
  const left = /schemaPath|\bschema\d+\b/.exec(compact);
  if (left) throw new Error(`ajv wrote code of a new form: ${compact.slice(left.index - 100, left.index + 200)}`);
  return `${NOTE}\n${compact}`;
}
