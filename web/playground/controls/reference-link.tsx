/** In a tab of its own, as one reads it beside the work. */
export function ReferenceLink() {
  return (
    <a href="api/index.html" target="_blank" rel="noopener" aria-label="API reference">
      API
    </a>
  );
}
