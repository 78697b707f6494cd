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

<vscode-text-area {value} {oninput} rows="2" maxlength="4000" resize="vertical">{label}</vscode-text-area>

<style>
  vscode-text-area {
    width: 100%;
  }
</style>
