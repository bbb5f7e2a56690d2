import type { ComponentChildren } from "preact";

interface ScrollerProps {
  label: string;
  class: string;
  children: ComponentChildren;
}

/** A named part of the page that may scroll, with the keyboard too. */
export function Scroller({ label, class: className, children }: ScrollerProps) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls only what has the focus
    <section class={`scroller ${className}`} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
