// Preloaded into a process to make its Nth change to the disk the last: by SIGKILL, or by a disk that is full from then on.
const fs = require('node:fs');

const [fault, at] = process.env.FAIL_AT.split(':');
const TAKES_SPACE = ['writeFileSync', 'writeSync'];
const watched = fault === 'kill' ? [...TAKES_SPACE, 'renameSync', 'unlinkSync', 'rmSync'] : TAKES_SPACE;
let count = 0;
let inside = false;

for (const name of watched) {
  const real = fs[name];
  fs[name] = (target, ...rest) => {
    const isOutput = target === 1 || target === 2;
    if (inside || isOutput) return real(target, ...rest);
    inside = true;
    try {
      if (++count < Number(at)) return real(target, ...rest);
      // Half of it lands, as it may in a real failure.
      if (name === 'writeFileSync' && count === Number(at)) real(target, rest[0].slice(0, rest[0].length >> 1));
      process.stderr.write('FAULT\n');
      if (fault === 'kill') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
    } finally {
      inside = false;
    }
  };
}
