import { render } from "preact";
import { useState } from "preact/hooks";
import { EngineClient } from "../engine/engine-client.ts";
import { PlaygroundLink } from "../panes/playground-link.tsx";
import { Results } from "../panes/results.tsx";
import { SourcePane } from "../panes/sources.tsx";
import { LiveWork } from "../session/live-work.ts";
import controls from "../styles/controls.css?inline";
import conversion from "../styles/conversion.css?inline";
import dialects from "../styles/dialects.css?inline";
import embed from "../styles/embed.css?inline";
import panes from "../styles/panes.css?inline";
import running from "../styles/running.css?inline";
import theme from "../styles/theme.css?inline";
import views from "../styles/views.css?inline";
import { isBlank, type SourceName, sourceNames, textOf } from "../work/workspace.ts";
import { readMarkup } from "./markup.ts";

const tagName = "mlir-lab-playground";

/** For all the elements of a page. It downloads nothing until the first one comes into view. */
const engine = new EngineClient();

/** A `rem` is the host page's to define, so lengths go by a unit of our own. */
const styles = new CSSStyleSheet();
styles.replaceSync(
  [theme, controls, panes, views, running, conversion, dialects, embed]
    .join("")
    .replace(/(-?[\d.]+)rem\b/g, "calc($1 * var(--mlir-lab-font-size, 13px) * 16 / 13)"),
);

function Embed({ session, home }: { session: LiveWork; home: string }) {
  const work = session.work.value;
  // A pane comes when a fix writes into it, and stays when it is emptied.
  const [used] = useState(new Set<SourceName>(["ir"]));
  for (const source of sourceNames) if (!isBlank(textOf(work, source))) used.add(source);
  const sources = sourceNames.filter((source) => used.has(source));
  return (
    <div class="embed">
      <div class="inputs">
        <div class="sources">
          {sources.map((source, index) => (
            <SourcePane key={source} session={session} source={source} startsOpen={index < 2} />
          ))}
        </div>
        <div class="status-bar">
          <code class="pipeline note" title={work.pipeline}>
            {work.pipeline}
          </code>
          <PlaygroundLink session={session} home={home} />
        </div>
      </div>
      <Results session={session} />
    </div>
  );
}

/** Keys that an element uses stop there. The rest, such as a presenter's Page Down, go on. */
function keepOwnKeys(event: KeyboardEvent): void {
  const { key, defaultPrevented } = event;
  const target = event.composedPath()[0] as HTMLElement;
  const isTyping = target.matches("[contenteditable], input, select");
  const isPress = target.matches("button, a") && (key === " " || key === "Enter");
  if (isTyping || isPress || defaultPrevented) event.stopPropagation();
  if (isTyping && key === "Escape" && !defaultPrevented) target.blur();
}

const whenParsed = new Promise((resolve) => {
  if (document.readyState !== "loading") resolve(undefined);
  document.addEventListener("DOMContentLoaded", resolve);
});

async function start(element: Element, root: ShadowRoot, home: string): Promise<void> {
  await whenParsed;
  try {
    const session = new LiveWork(engine);
    session.show(await readMarkup(element));
    render(<Embed session={session} home={home} />, root);
    session.runNow();
  } catch (error) {
    const text = `This playground cannot be shown. ${(error as Error).message}`;
    render(
      <p class="embed message" role="alert">
        {text}
      </p>,
      root,
    );
  }
}

/** `home` is the address of the full playground. */
export function definePlaygroundElement(home: string): void {
  if (customElements.get(tagName)) return;
  customElements.define(
    tagName,
    class extends HTMLElement {
      constructor() {
        super();
        const root = this.attachShadow({ mode: "open" });
        root.adoptedStyleSheets = [styles];
        for (const type of ["keydown", "keypress", "keyup"]) {
          this.addEventListener(type, keepOwnKeys as EventListener);
        }
        const observer = new IntersectionObserver((entries) => {
          if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
          observer.disconnect();
          start(this, root, home);
        });
        observer.observe(this);
      }
    },
  );
}
