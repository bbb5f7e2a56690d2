import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Tabs } from "../controls/tabs.tsx";
import type { Outcome } from "../engine/live-run.ts";
import type { LiveWork } from "../session/live-work.ts";
import { ConsoleView } from "../views/console-view.tsx";
import { ConversionView } from "../views/conversion-view.tsx";
import { blamesOf } from "../views/culprit-bar.tsx";
import { DiagnosticsView } from "../views/diagnostics-view.tsx";
import { EngineLoading } from "../views/engine-loading.tsx";
import { GeneratedView } from "../views/generated-view.tsx";
import { GraphView } from "../views/graph-view.tsx";
import { LazyReferenceView } from "../views/lazy-reference-view.tsx";
import { Message } from "../views/message.tsx";
import { ResultView } from "../views/result-view.tsx";
import { RunView } from "../views/run-view.tsx";
import { TimelineView } from "../views/timeline-view.tsx";
import { WhyNotView } from "../views/why-not-view.tsx";
import { dialectFilesInUse, usesConversion } from "../work/workspace.ts";
import { StatusBar } from "./status-bar.tsx";

const allTitles = {
  result: "Result",
  run: "Run",
  conversion: "Conversion",
  timeline: "Timeline",
  "why-not": "Why not?",
  graph: "Graph",
  generated: "Generated",
  reference: "Reference",
};

type Tab = keyof typeof allTitles;

const steppingViews = { timeline: TimelineView, "why-not": WhyNotView, graph: GraphView };

/** Leaves entries for a benchmark, or for the browser's performance tools. */
function measureToPaint({ startTime }: Outcome): void {
  const measure = () => {
    if (performance.getEntriesByName("mlir-lab:first-result").length === 0) {
      performance.measure("mlir-lab:first-result");
    }
    performance.measure("mlir-lab:run-to-paint", { start: startTime });
  };
  requestAnimationFrame(() => setTimeout(measure));
}

function whyNoConversion({ job: { options = {} }, status }: Outcome): string {
  if (!usesConversion(options)) {
    return "No conversion has run. Choose one as the playground's “Driver”.";
  }
  return `No conversion has run. ${status === "ok" ? "Only the passes ran." : "See the problem below."}`;
}

function View(props: { session: LiveWork; tab: Exclude<Tab, "run">; outcome: Outcome }) {
  const { session, tab, outcome } = props;
  const { engine, markSources } = session;
  const { job, stepCount, status } = outcome;
  if (tab === "reference") {
    const { isOutdated } = session.loaded.value;
    return (
      <LazyReferenceView
        dialects={session.ownDialects()}
        isOutdated={isOutdated}
        findPlace={session.findPlace}
      />
    );
  }
  if (status === "stopped" || status === "timeout") {
    return <Message>The run was stopped. Edit anything, or press Run, to start another.</Message>;
  }
  if (tab === "result") {
    const run = (entry: string, literals: string[]) => {
      session.edit({ exec: { entry, arguments: literals, of: "result" } });
      session.move({ view: "run" });
    };
    return (
      <ResultView
        outcome={outcome}
        findPlace={session.findPlace}
        onShowStep={(step) => session.move({ view: "timeline", step })}
        onRun={run}
      />
    );
  }
  if (tab === "generated") return <GeneratedView engine={engine} job={job} />;
  if (stepCount === undefined) return <Message>Nothing ran. See the problem below.</Message>;
  if (tab === "conversion") {
    if (!outcome.hasConversion) return <Message>{whyNoConversion(outcome)}</Message>;
    return (
      <ConversionView
        engine={engine}
        job={job}
        findPlace={session.findPlace}
        onMarks={markSources}
      />
    );
  }
  const SteppingView = steppingViews[tab];
  return (
    <SteppingView
      engine={engine}
      job={job}
      step={Math.min(session.position.value.step, stepCount)}
      stepCount={stepCount}
      onStep={(step) => session.move({ step })}
      input={session.work.peek().ir}
      op={session.position.value.op}
      blames={blamesOf(outcome.check)}
      onOp={(op) => session.move({ op })}
      onMarks={markSources}
    />
  );
}

function ViewOrLoading({ session, tab }: { session: LiveWork; tab: Tab }) {
  const { outcome, fullEngine } = session.run;
  const retry = () => session.runNow();
  if (fullEngine.value.state !== "ready") {
    return <EngineLoading engine="full" loading={fullEngine.value} onRetry={retry} />;
  }
  if (tab === "run") {
    const outline = session.program.outline.value;
    if (outcome.value || (outline.functions && session.program.isRunning.value)) {
      return (
        <RunView
          work={session.work.value}
          onChange={(exec) => session.edit({ exec })}
          outline={outline}
          outcome={outcome.value}
        />
      );
    }
  } else if (outcome.value) return <View session={session} tab={tab} outcome={outcome.value} />;
  return <EngineLoading loading={session.engine.loading.value} onRetry={retry} />;
}

/** Result has the counterexamples in its verdict, and needs the room. */
function problemsBeside(tab: Tab, outcome: Outcome | undefined) {
  const showsVerdict = tab === "result" && outcome?.check !== undefined && outcome.output !== "";
  return (
    outcome?.diagnostics.filter(({ code }) => !showsVerdict || code !== "rewrite-differs") ?? []
  );
}

/** The children go above the views. */
export function Results({
  session,
  children,
}: {
  session: LiveWork;
  children?: ComponentChildren;
}) {
  const { view, step } = session.position.value;
  const tab = view === "structs" ? "result" : view;
  const outcome = session.run.outcome.value;
  useLayoutEffect(() => outcome && measureToPaint(outcome), [outcome]);

  const hasDialects = useComputed(() => dialectFilesInUse(session.work.value).length > 0).value;
  const converts = useComputed(() => usesConversion(session.work.value.options)).value;
  const isOffered: Partial<Record<string, boolean>> = {
    reference: hasDialects,
    conversion: converts || outcome?.hasConversion === true,
  };
  const titles: Partial<Record<Tab, string>> = Object.fromEntries(
    Object.entries(allTitles).filter(([name]) => name === tab || (isOffered[name] ?? true)),
  );

  // The timeline opens at the culprit once for each check, and then stays where it is left.
  const followed = useRef<Outcome["check"]>(undefined);
  const select = (view: Tab) => {
    const check = session.rewriting.outcome.peek()?.check;
    const [blame] = view === "timeline" && check !== followed.current ? blamesOf(check) : [];
    if (blame) followed.current = check;
    const showsAStep = view === "timeline" || view === "graph";
    session.move({ view, step: blame?.step ?? (showsAStep ? Math.max(step, 1) : step) });
  };
  return (
    <section class="results" aria-label="Results" data-view={tab}>
      {children}
      <Tabs label="Views" titles={titles} selected={tab} onSelect={select}>
        <ViewOrLoading session={session} tab={tab} />
      </Tabs>
      <DiagnosticsView
        diagnostics={problemsBeside(tab, outcome)}
        findPlace={session.findPlace}
        findFix={session.findFix}
      />
      <ConsoleView lines={session.run.logs.value} />
      <StatusBar session={session} />
    </section>
  );
}
