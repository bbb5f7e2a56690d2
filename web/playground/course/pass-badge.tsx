import type { Lesson } from "mlir-lab/course";
import { Icon } from "../controls/icon.tsx";
import type { Study } from "./study.ts";

export function PassBadge({ study, lesson }: { study: Study; lesson: Lesson }) {
  const standing = study.standingOf(lesson);
  if (standing === "open") return null;
  if (standing === "outdated") return <span class="badge warn">New tests: check again</span>;
  return (
    <span class="badge good">
      <Icon name="check" /> Passed
    </span>
  );
}
