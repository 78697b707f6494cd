<script lang="ts">
  const { title, text }: { title: string; text: string } = $props();
</script>

<div>
  <h2>{title}</h2>
  <p class="muted">{text}</p>
</div>

<style>
  div {
    padding: 2.5rem 1rem;
    text-align: center;
  }

  p {
    max-width: 30rem;
    margin: 0.25rem auto 0;
  }
</style>
