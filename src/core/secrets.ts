// Quick and synchronous, for text that leaves the process: logs, memory, webhooks. Every repetition is bounded or
// anchored, so that the time stays linear in the text.
export const REDACTED = '[redacted]';

const SECRET_NAME = String.raw`(?:secret|token|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|signing|secret|account)[_-]?key)`;
/** A reference to a secret, or a stand-in for one, is not a secret. */
const NOT_A_VALUE = String.raw`(?![$<{%*]|\[redacted\])`;

/**
 * The first group of each pattern is what stays. Whatever a pattern matches also matches its hint, which is there because
 * compiling them all would slow every call of the hook.
 */
const KINDS = [
  {
    hint: /-----BEGIN |A[KS]IA|AIza|SG\.|eyJ|[_-][\w-]{10}/,
    patterns: [
      /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[^]*?(?:-----END [A-Z ]{0,40}-----|$)/g,
      /()\b(?:AKIA|ASIA)[0-9A-Z]{16}\b/g,
      /()\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|npm_[A-Za-z0-9]{30,}|pypi-[\w-]{50,})/g,
      /()\b(?:xox[abeprs]-[\w-]{10,}|AIza[\w-]{35}|[sr]k_(?:live|test)_\w{16,}|whsec_\w{20,}|hf_[A-Za-z0-9]{30,})/g,
      /()(?<![\w-])(?:sk-(?=[\w-]{0,80}\d)[\w-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})/g,
    ],
  },
  {
    hint: /:\/\/|\.com\/|sig=/,
    patterns: [
      /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/|[?&]sig=)[\w/%-]{8,}/g,
      new RegExp(String.raw`(:\/\/[^\s:/@]{0,100}:)${NOT_A_VALUE}[^\s/@]{1,200}(?=@)`, 'g'),
    ],
  },
  {
    hint: /bearer|authorization/i,
    patterns: [/(\b(?:Bearer|Authorization["']?: *["']?(?:Basic|token)) +)(?=[\w.~+/=-]{0,80}[\d=])[\w.~+/=-]{8,}/gi],
  },
  {
    hint: /secret|token|pass|credential|key|_pwd|_salt/i,
    patterns: [
      new RegExp(String.raw`(${SECRET_NAME}\\?["']? {0,3}[:=] {0,3}\\?["'])${NOT_A_VALUE}[^\s"'\\]{6,}`, 'gi'),
      new RegExp(String.raw`(${SECRET_NAME}=|--${SECRET_NAME} +(?!-))${NOT_A_VALUE}[^\s"'&;\\]{6,}`, 'gi'),
      new RegExp(String.raw`(_(?:PASS|PWD|KEY|KEY_BASE|SALT)=["']?)${NOT_A_VALUE}[^\s"'&;\\]{6,}`, 'g'),
      // Unquoted after a colon, prose is likelier than a value, unless it has a digit.
      new RegExp(String.raw`(${SECRET_NAME} {0,3}[:=] {1,3})(?=[\w+/=!@#-]{0,80}\d)[\w+/=!@#-]{8,}`, 'gi'),
    ],
  },
  // Clients that take a password with no word that says so.
  {
    hint: /mysql|mariadb|sshpass|curl /,
    patterns: [
      new RegExp(
        String.raw`(\b(?:mysql|mariadb)[^\n|;&]{0,200}? -p["']?|\bsshpass -p ?["']?|\bcurl [^\n|;&]{0,200}?(?:-u|--user)[ =]?["']?[^\s:]{1,100}:)${NOT_A_VALUE}[^\s"']+`,
        'g',
      ),
    ],
  },
  {
    hint: /redis-cli|login|twine|mongo|sqlcmd/,
    patterns: [
      new RegExp(
        String.raw`(\b(?:redis-cli\b[^\n|;&]{0,200}? -a|(?:(?:docker|podman|registry|az|oc|cf) login|twine|mongo(?:sh|dump|restore))\b[^\n|;&]{0,200}? -p|sqlcmd\b[^\n|;&]{0,200}? -P) ["']?)${NOT_A_VALUE}[^\s"']+`,
        'g',
      ),
    ],
  },
];

export function redact(text: string): string {
  const patterns = KINDS.flatMap((kind) => (kind.hint.test(text) ? kind.patterns : []));
  return patterns.reduce((safe, pattern) => safe.replace(pattern, `$1${REDACTED}`), text);
}

export function holdsSecret(text: string): boolean {
  return redact(text) !== text;
}
