import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface TabsProps<T extends string> {
  label: string;
  titles: Partial<Record<T, string>>;
  selected: T;
  onSelect(tab: T): void;
  children: ComponentChildren;
}

export function Tabs<T extends string>(props: TabsProps<T>) {
  const { label, titles, selected, onSelect, children } = props;
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  const tabs = Object.keys(titles) as T[];
  const list = useRef<HTMLDivElement>(null);
  const at = tabs.indexOf(selected);

  // On a phone the tabs overflow. `scrollIntoView` would move the page, and one that embeds it, too.
  useLayoutEffect(() => {
    const tab = list.current?.children[at]?.getBoundingClientRect();
    if (!list.current || !tab) return;
    const { left, right } = list.current.getBoundingClientRect();
    list.current.scrollLeft += Math.min(tab.left - left, 0) + Math.max(tab.right - right, 0);
  }, [at]);

  const onKeyDown = (event: KeyboardEvent) => {
    const index = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (index === undefined || event.altKey) return;
    event.preventDefault();
    const tab = tabs.at(index % tabs.length) as T;
    onSelect(tab);
    ((event.currentTarget as Element).children[tabs.indexOf(tab)] as HTMLElement).focus();
  };

  const onClick = (event: MouseEvent, tab: T) => {
    onSelect(tab);
    // After a click with a pointer, the arrow keys are meant for the panel.
    if (event.detail > 0) panel.current?.focus({ preventScroll: true });
  };

  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown} ref={list}>
        {tabs.map((tab) => (
          <button
            key={tab}
            type="button"
            role="tab"
            id={id + tab}
            aria-selected={tab === selected}
            aria-controls={id}
            tabIndex={tab === selected ? 0 : -1}
            onClick={(event) => onClick(event, tab)}
          >
            {titles[tab]}
          </button>
        ))}
      </div>
      <div
        class="tab-panel"
        role="tabpanel"
        id={id}
        aria-labelledby={id + selected}
        tabIndex={-1}
        ref={panel}
      >
        {children}
      </div>
    </>
  );
}
