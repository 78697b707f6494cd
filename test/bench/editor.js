// In real VS Code. `npm run bench:editor` hands this file to mocha, which starts and stops the editor.
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { useEditor } from '../editor/rig/editor.js';
import { AgedProject, SIZES } from './aged-project.js';
import { compare, NODE, stopMeasuring } from './measure.js';

describe('the editor', () => {
  const editor = useEditor({ withChat: false });
  after(stopMeasuring);

  /** By the logs of the newest extension host: from before our code is loaded to the first status, which fills the tree. */
  function activationTime() {
    const logs = join(editor.folder, 'data', 'logs');
    const files = readdirSync(logs, { recursive: true }).sort(new Intl.Collator('en', { numeric: true }).compare);
    const timeOf = (name, text) => {
      const lines = readFileSync(
        join(
          logs,
          files.findLast((path) => path.endsWith(name)),
        ),
        'utf8',
      ).split('\n');
      return Date.parse(lines.find((line) => text.test(line)).slice(0, 23));
    };
    return timeOf('RStack.log', /cart: /) - timeOf('remoteexthost.log', /_doActivateExtension \S*rstack/i);
  }

  for (const [name, size] of Object.entries(SIZES)) {
    it(name, async () => {
      console.log(`\neditor, ${name}`);
      const project = await AgedProject.create(size, editor.home);
      await project.approve('plan.md');
      let window;
      async function activation() {
        await editor.closeWindows();
        window = await editor.open(project);
        await window.statusBar(/ready to build/).waitFor();
        await window.palette('RStack: Open Dashboard');
        await window.webview().getByRole('heading', { name: 'Pipeline' }).waitFor();
        return activationTime();
      }
      await compare(NODE, { 'activation to the first status': activation }, { rounds: 3, warmUps: 0 });

      async function change() {
        const traceTab = window.webview().getByRole('tab', { name: /^Trace\b/ });
        await traceTab.evaluate(notePaint);
        const start = Date.now();
        appendFileSync(project.events, `${JSON.stringify({ ts: project.ports.now(), type: 'step' })}\n`);
        return (await traceTab.evaluate((tab) => tab.painted)) - start;
      }
      await compare(NODE, { 'an appended event to the painted dashboard': change });
    });
  }
});

/** In the page: notes when the frame after the element's next change has been drawn. */
function notePaint(element) {
  const { MutationObserver, requestAnimationFrame } = element.ownerDocument.defaultView;
  element.painted = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    observer.observe(element, { subtree: true, childList: true, characterData: true });
  });
}
