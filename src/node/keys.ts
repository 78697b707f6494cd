import { createPrivateKey, createPublicKey, generateKeyPairSync, hkdfSync, randomUUID, sign } from 'node:crypto';
import type { KeyObject } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Keys } from '../harness/attest/ports.ts';
import { errorCode } from './folder.ts';
import { makePrivateFolder } from './locations.ts';

/** @param home The user's private store. */
export function openKeys(home: string): Keys {
  const file = join(home, 'signing-key.pem');
  let loaded: KeyObject | undefined;
  const secrets = new Map<string, string>();
  function privateKey(): KeyObject {
    if (!loaded && !existsSync(file)) create(home, file);
    return (loaded ??= load(file));
  }
  return {
    exists: () => loaded !== undefined || existsSync(file),
    publicKey: () => createPublicKey(privateKey()).export({ type: 'spki', format: 'pem' }).toString(),
    sign: (message) => sign(null, message, privateKey()),
    secret(purpose) {
      const secret = secrets.get(purpose) ?? derive(privateKey(), purpose);
      secrets.set(purpose, secret);
      return secret;
    },
  };
}

function derive(key: KeyObject, purpose: string): string {
  const material = key.export({ type: 'pkcs8', format: 'der' });
  return Buffer.from(hkdfSync('sha256', material, '', `rstack/${purpose}`, 32)).toString('hex');
}

/** A link appears whole and never replaces a file, so processes that race all end with the same key. */
function create(home: string, file: string): void {
  makePrivateFolder(home);
  const staged = `${file}.${randomUUID()}`;
  const pem = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
  try {
    writeFileSync(staged, pem, { mode: 0o600, flush: true });
    linkSync(staged, file);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  } finally {
    rmSync(staged, { force: true });
  }
}

function load(file: string): KeyObject {
  const pem = readFileSync(file);
  const advice = `${file} is not an Ed25519 private key. Restore it, or move it away and RStack makes a new one.`;
  let key: KeyObject;
  try {
    key = createPrivateKey(pem);
  } catch (cause) {
    throw new Error(advice, { cause });
  }
  if (key.asymmetricKeyType !== 'ed25519') throw new Error(advice);
  return key;
}
