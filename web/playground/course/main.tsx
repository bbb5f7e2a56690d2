import "../styles/site.css";
import { render } from "preact";
import { readCourse } from "../../lib/course/bundle.ts";
import { EngineClient } from "../engine/engine-client.ts";
import { download } from "../engine/fetching.ts";
import { followPreferences } from "../storage/preferences.ts";
import { CoursePage } from "./course-page.tsx";
import { Study } from "./study.ts";

const starting = document.querySelector("#starting") as Element;
const engine = new EngineClient();
followPreferences(engine);
try {
  const study = new Study(engine, readCourse(await (await download("lessons.json")).json()));
  render(<CoursePage study={study} />, document.querySelector("#app") as Element);
  starting.remove();
} catch (error) {
  starting.textContent = `The course could not be loaded: ${(error as Error).message}`;
}
