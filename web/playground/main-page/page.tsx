import { render } from "preact";
import type { EngineClient } from "../engine/engine-client.ts";
import { Session } from "../session/session.ts";
import { followPreferences } from "../storage/preferences.ts";
import { App } from "./app.tsx";

export async function showPage(engine: EngineClient): Promise<void> {
  const session = new Session(engine);
  followPreferences(engine);
  await session.start();
  // The first job is sent before the editors are built.
  await new Promise((resolve) => setTimeout(resolve));
  document.querySelector("#starting")?.remove();
  render(<App session={session} />, document.querySelector("#app") as Element);
}
