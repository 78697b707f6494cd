import assert from 'node:assert/strict';
import { searchMemory } from '../../src/harness/memory/browse.ts';
import { GOAL, WORKING_DISCOUNT } from '../support/cart.js';
import { useEditor } from './rig/editor.js';

describe('memory and the registry', () => {
  const editor = useEditor();

  it('can be browsed from the palette, where an entry is added and another retracted', async () => {
    const project = await editor.project().claimed();
    await project.handIn(WORKING_DISCOUNT);
    const window = await editor.open(project);

    await window.palette('RStack: Browse Memory');
    await window.pick('Add a learning');
    await window.type('Which fact should later runs know?', 'Prices are whole cents');
    await window.pick('In this project');
    await window.toast('Kept: Prices are whole cents').waitFor();

    await window.palette('RStack: Browse Memory');
    await window.page.locator('.quick-input-list', { hasText: 'passed validation' }).waitFor();
    await window.screenshot('memory-list');
    await window.pick(GOAL);
    await window.dialog().getByText('src/cart.js').waitFor();
    await window.screenshot('memory-entry');
    await window.dialog().getByRole('button', { name: 'Retract' }).click();
    await window.type('Why is it wrong?', 'The rounding changed');
    await window.toast('Retracted ep_').waitFor();
    const left = await searchMemory(project.ports, {});
    assert.deepEqual(
      left.map(({ title }) => title),
      ['Prices are whole cents'],
    );

    await window.palette('RStack: Browse Agents and Skills');
    await window.pick('agent.builder');
    await window.page.locator('.editor-instance', { hasText: 'You build one task' }).waitFor();
  });
});
