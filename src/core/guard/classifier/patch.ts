interface PatchedFile {
  path: string;
  removes: boolean;
}

/** The files that a unified diff, or a patch in the "*** Begin Patch" form, would change. */
export function patchedFiles(patch: string): PatchedFile[] {
  const lines = patch.split(/\r?\n/);
  return lines.flatMap((line, at): PatchedFile[] => {
    const next = lines[at + 1] ?? '';
    const [, verb, named] =
      /^\s*(?:\*\*\* )?(Add File:|Update File:|Delete File:|Move to:|rename from|rename to|copy to) (.+)/.exec(line) ??
      [];
    if (named && /^(\s*\*|[a-z])/.test(line)) {
      const removes = verb === 'Delete File:' || verb === 'rename from' || next.startsWith('*** Move to:');
      return [{ path: unquoted(named), removes }];
    }
    // A change of mode, or a binary patch, has only this header.
    if (line.startsWith('diff --git '))
      return [{ path: diffPath(/ ("?b\/.*)/.exec(line)?.[1] ?? line.slice(line.lastIndexOf(' '))), removes: false }];
    if (!line.startsWith('--- ') || !next.startsWith('+++ ')) return [];
    const [before, after] = [diffPath(line.slice(4)), diffPath(next.slice(4))];
    return [before, after]
      .filter((path) => path !== '/dev/null')
      .map((path) => ({ path, removes: after === '/dev/null' }));
  });
}

function diffPath(header: string): string {
  return unquoted(header.split('\t')[0] ?? '').replace(/^[ab]\//, '');
}

function unquoted(path: string): string {
  return path.trim().replace(/^"(.*)"$/, '$1');
}
