// Collects the figures, and prints them as the tables of docs/performance.md.
const tables = new Map();
let current;

/** The figures that follow go in this table, under this size. */
export function begin(title, size) {
  if (!tables.has(title)) tables.set(title, { sizes: new Set(), rows: new Map() });
  current = { table: tables.get(title), size };
  current.table.sizes.add(size);
  console.error(`${title}: ${size}`);
}

/** @param target The most that it may be: one number, or `[usually, at 100x]`. */
export function record(name, value, target) {
  const { table, size } = current;
  const targets = [target ?? []].flat();
  if (!table.rows.has(name))
    table.rows.set(name, { Target: targets.length > 1 ? `${targets.join('; ')} at 100x` : target });
  const shown = value.toFixed(value < 10 ? 1 : 0);
  table.rows.get(name)[size] = Number(shown) > targets.at(size === '100x' ? -1 : 0) ? `**${shown}**` : shown;
}

export function printTables() {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  for (const [title, { sizes, rows }] of tables) {
    const columns = ['Target', ...sizes];
    const body = [...rows].map(([name, row]) => line([name, ...columns.map((column) => row[column] ?? '')]));
    console.log(
      [`\n### ${title}\n`, line(['', ...columns]), `|${'---|'.repeat(columns.length + 1)}`, ...body].join('\n'),
    );
  }
}
