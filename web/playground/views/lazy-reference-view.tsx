import type { ComponentProps } from "preact";
import { Message } from "./message.tsx";
import type { ReferenceView } from "./reference-view.tsx";
import { useModule } from "./use-module.ts";

/** The Markdown library is large, so it comes only with this view. */
const loadView = () => import("./reference-view.tsx");

export function LazyReferenceView(props: ComponentProps<typeof ReferenceView>) {
  const { ReferenceView: View, failure } = useModule(loadView, "The reference");
  if (failure) return <Message>{failure}</Message>;
  return View ? <View {...props} /> : <div class="view" aria-busy="true" />;
}
