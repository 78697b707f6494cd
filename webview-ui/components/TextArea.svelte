<script lang="ts" module>
  import { provideVSCodeDesignSystem, vsCodeTextArea } from '@vscode/webview-ui-toolkit';

  provideVSCodeDesignSystem().register(vsCodeTextArea());
</script>

<script lang="ts">
  let { label, value = $bindable() }: { label: string; value: string } = $props();

  function oninput(event: Event) {
    value = (event.target as HTMLTextAreaElement).value;
  }
</script>

<vscode-text-area {value} {oninput} rows="1" maxlength="4000" resize="vertical" placeholder={label}>
  {label}
</vscode-text-area>

<style>
  vscode-text-area {
    width: 100%;
  }

  /* The toolkit names the box after this text. On screen the placeholder says the same. */
  vscode-text-area::part(label) {
    display: none;
  }

  vscode-text-area::part(control) {
    padding: 0.3rem 0.5rem;
    border-color: var(--vscode-input-border, var(--vscode-panel-border));
    border-radius: 4px;
    field-sizing: content;
    max-height: 30vh;
  }

  vscode-text-area:focus-within::part(control) {
    border-color: var(--vscode-focusBorder);
  }
</style>
