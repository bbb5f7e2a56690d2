import { expect, test } from "vitest";
import { hookNames } from "../../web/lib/definitions/hooks/checks.ts";
import { scriptApi } from "../../web/playground/bundling/script-api.ts";

test("the script editor knows exactly the hooks that the library takes", () => {
  const { load, resolveId } = scriptApi("dist/lib");
  const { hooks } = JSON.parse(load(resolveId("virtual:script-api")).replace("export default", ""));
  const interfaces = {
    op: "OpHooks",
    type: "TypeHooks",
    attr: "AttrHooks",
    dialect: "DialectHooks",
  };
  for (const [owner, name] of Object.entries(interfaces)) {
    expect(hooks[name].map((hook) => hook.name).sort(), owner).toEqual(hookNames[owner].toSorted());
  }
});
