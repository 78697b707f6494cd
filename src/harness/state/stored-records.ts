import { Buffer } from 'node:buffer';
import { unauditedLedgerFormat } from '#formats';
import { Ledger, parsedRecords, type StoredRecords } from '../../core/approvals/audit.ts';
import { parseStrictJson } from '../../core/formats/reading.ts';

let last: { bytes: Buffer; records: StoredRecords } | undefined;
let lastLedger: Ledger | undefined;

/** The records in an approvals.json that was found readable. It is parsed only when a question needs it. */
export function storedRecords(readable: Uint8Array | undefined): StoredRecords {
  if (!readable) return parsedRecords([]);
  // One operation loads the project several times. The bytes are read each time, and only the parsing is saved.
  if (last?.bytes.equals(readable)) return last.records;
  const bytes = Buffer.from(readable.buffer, readable.byteOffset, readable.byteLength);
  let parsed: readonly unknown[] | undefined;
  const records: StoredRecords = {
    all: () => (parsed ??= parse(bytes)),
    // Of the characters that a name may hold, only an escape by number has a second spelling.
    mayName: (artifact) => bytes.includes(JSON.stringify(artifact).slice(1, -1)) || bytes.includes('\\u'),
  };
  last = { bytes, records };
  return records;
}

/** The same ledger for the same records and rules, so that what it has audited is audited once. */
export function ledgerOf(records: StoredRecords, rules: Ledger['rules']): Ledger {
  const isSame = lastLedger?.stored === records && JSON.stringify(lastLedger.rules) === JSON.stringify(rules);
  return (lastLedger = (isSame && lastLedger) || new Ledger(records, rules));
}

function parse(bytes: Buffer): readonly unknown[] {
  const records = parseStrictJson(new TextDecoder().decode(bytes));
  if (unauditedLedgerFormat.validate(records)) return records;
  throw new Error("The private store's copy of approvals.json is damaged.");
}
