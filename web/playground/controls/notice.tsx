import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon.tsx";

interface NoticeProps {
  text: string;
  icon?: IconName;
  /** Its buttons. */
  children?: ComponentChildren;
}

export function Notice({ text, icon = "warning", children }: NoticeProps) {
  return (
    <p class="notice">
      <Icon name={icon} />
      <span>{text}</span>
      {children}
    </p>
  );
}
