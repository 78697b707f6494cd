<script lang="ts" module>
  // The toolkit is archived upstream, so only these few components know of it.
  import { provideVSCodeDesignSystem, vsCodeButton } from '@vscode/webview-ui-toolkit';

  provideVSCodeDesignSystem().register(vsCodeButton());
</script>

<script lang="ts">
  interface Props {
    label: string;
    secondary?: boolean;
    disabled?: boolean;
    onclick: () => void;
  }
  const { label, secondary = false, disabled = false, onclick }: Props = $props();
</script>

<!-- The element holds a real button, which brings the role and the keys. -->
<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions -->
<vscode-button appearance={secondary ? 'secondary' : 'primary'} {disabled} {onclick}>{label}</vscode-button>

<style>
  vscode-button,
  vscode-button::part(control) {
    border-radius: 4px;
  }

  /* The toolkit gives it the primary button's border, which looks like the focus ring, and some themes give it no fill. */
  vscode-button[appearance='secondary']::part(control) {
    border-color: var(--vscode-contrastBorder, color-mix(in srgb, currentColor 30%, transparent));
  }
</style>
