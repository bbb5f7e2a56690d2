import "../styles/site.css";
import { render } from "preact";
import { EngineClient } from "../engine/engine-client.ts";
import { Session } from "../session/session.ts";
import { followPreferences } from "../storage/preferences.ts";
import { App } from "./app.tsx";

const session = new Session(new EngineClient("under Options"));
followPreferences(session.engine);
await session.start();
// The engine's downloads begin before the editors are built.
await new Promise((resolve) => setTimeout(resolve));
document.querySelector("#starting")?.remove();
render(<App session={session} />, document.querySelector("#app") as Element);
