<!-- A unified diff. Signs stay in the text, so that colour is never the only cue. -->
<script lang="ts">
  import { visible } from '../../src/protocol/cards.ts';

  const { text }: { text: string } = $props();

  /** Within a hunk, a line that begins with three dashes is a removed line and no file header. */
  function classify(lines: string[]): { line: string; role: string }[] {
    let inHunk = false;
    return lines.map((line, index) => {
      const opensFile =
        line.startsWith('--- ') && lines[index + 1]?.startsWith('+++ ') && lines[index + 2]?.startsWith('@@');
      if (line.startsWith('diff ') || opensFile) inHunk = false;
      if (line.startsWith('@@')) {
        inHunk = true;
        return { line, role: 'hunk' };
      }
      if (!inHunk && /^(diff |index |--- |\+\+\+ )/.test(line)) return { line, role: 'file' };
      return { line, role: line.startsWith('+') ? 'added' : line.startsWith('-') ? 'removed' : 'context' };
    });
  }
</script>

<pre>{#each classify(visible(text).trimEnd().split('\n')) as { line, role }, index (index)}<span class={role}
      >{line || ' '}</span
    >{/each}</pre>

<style>
  pre {
    padding: 0.4rem 0;
  }

  span {
    display: block;
    padding: 0 0.8rem 0 calc(0.6rem + 1ch);
    border-left: 3px solid transparent;
    text-indent: -1ch;
  }

  .file {
    font-weight: 600;
  }

  .hunk {
    font-style: italic;
  }

  .added {
    border-color: var(--vscode-editorGutter-addedBackground);
    background: var(--vscode-diffEditor-insertedLineBackground);
  }

  .removed {
    border-color: var(--vscode-editorGutter-deletedBackground);
    background: var(--vscode-diffEditor-removedLineBackground);
  }
</style>
