import type { ComponentChildren } from "preact";

/** Stands in a view that has nothing else to show, and says why. */
export function Message({ children }: { children?: ComponentChildren }) {
  return <p class="message">{children}</p>;
}
