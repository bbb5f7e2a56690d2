// The engine starts in a process of its own while the editors are still fetched and built.

import "../styles/site.css";
import { EngineClient } from "../engine/engine-client.ts";

const engine = new EngineClient("under Options");
engine.startAhead();
// Not awaited, as that chunk imports this one. index.html hears the error, and tells the visitor.
import("./page.tsx").then(({ showPage }) => showPage(engine), reportError);
