const paths = {
  chevron: "m6 4 4 4-4 4",
  previous: "m10 3-5 5 5 5",
  next: "m6 3 5 5-5 5",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  close: "m4 4 8 8M12 4l-8 8",
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H6",
  add: "M8 3v10M3 8h10",
  edit: "m3 13 .7-3L11 2.7 13.3 5 6 12.3zM9.5 4.2l2.3 2.3",
  remove: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
  check: "m3 8.5 3.2 3L13 4.5",
  warning: "M8 2.5 14 13H2zM8 6.5v3M8 11.2v.1",
  error: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3.5M8 10.8v.1",
  info: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 7.5V11M8 5.2v.1",
  play: "M5 3v10l8-5z",
  stop: "M4 4h8v8H4z",
  open: "M2 4h4l1.5 1.5H14V13H2z",
  download: "M8 2v8M5 7l3 3 3-3M3 13h10",
  link: "M7 9a2.8 2.8 0 0 0 4 0l2-2a2.8 2.8 0 0 0-4-4M9 7a2.8 2.8 0 0 0-4 0L3 9a2.8 2.8 0 0 0 4 4",
  library: "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z",
  display: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M8 5h4.5M8 8h6M8 11h4.5",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  /** It keeps the focus, which a disabled button would lose. */
  isUnavailable?: boolean;
  onClick(button: HTMLElement): void;
}

export function IconButton({ icon, label, isUnavailable = false, onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class="quiet square"
      aria-label={label}
      title={label}
      aria-disabled={isUnavailable}
      onClick={({ currentTarget }) => isUnavailable || onClick(currentTarget)}
    >
      <Icon name={icon} />
    </button>
  );
}
