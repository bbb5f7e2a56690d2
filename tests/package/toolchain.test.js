import { realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { findOnPath } from "../../scripts/support/commands.ts";
import { findToolchain } from "../../scripts/support/toolchain.ts";
import { folderWith } from "../support/command.js";
import { outputOf } from "../support/packed.js";

const fetched = findToolchain();
afterEach(() => vi.unstubAllEnvs());

/** Makes PATH a folder of empty programs, with an Emscripten of that version. */
function machineWith(version, ...programs) {
  const empty = ["emcc", "emcc.py", "patch", "micromamba", ...programs].map((name) => [name, ""]);
  const folder = folderWith({ ...Object.fromEntries(empty), "emscripten-version.txt": version });
  vi.stubEnv("PATH", folder).stubEnv("EMSDK_PYTHON", undefined);
  return realpathSync(folder);
}

test("the user's own emcc counts, though micromamba is there", () => {
  const folder = machineWith("4.0.12", "python3", "ninja");
  expect(findToolchain()).toMatchObject({
    emscripten: folder,
    ninja: join(folder, "ninja"),
    cmake: fetched.cmake,
  });
});

test("one that is too old is passed over, with a word", () => {
  machineWith(`"3.1.6"`, "python3");
  const said = vi.spyOn(console, "error").mockImplementation(() => {});
  expect(findToolchain().emscripten).toBe(fetched.emscripten);
  expect(said).toHaveBeenCalledWith(expect.stringContaining("emcc is too old"));
  said.mockRestore();
});

test("the user's own emcc needs Python", () => {
  machineWith("4.0.9");
  expect(findToolchain).toThrow(/'python3' is not on PATH/);
});

test("CMake finds the toolchain's Python, as LLVM asks for it, where the system has none", async () => {
  const cwd = folderWith({
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.20)
      project(asking NONE)
      find_package(Python3 3.0 REQUIRED COMPONENTS Interpreter)`,
  });
  for (const name of ["dirname", "readlink", "uname"])
    symlinkSync(findOnPath(name), join(cwd, name));
  symlinkSync(process.execPath, join(cwd, "node"));
  const toolchain = join(fetched.emscripten, "cmake/Modules/Platform/Emscripten.cmake");
  const args = [
    "-B",
    "out",
    "-G",
    "Ninja",
    `-DCMAKE_MAKE_PROGRAM=${fetched.ninja}`,
    "--toolchain",
    toolchain,
  ];
  const output = await outputOf(fetched.cmake, args, { cwd, env: { ...fetched.env, PATH: cwd } });
  expect(output).toContain(`Found Python3: ${fetched.env.EMSDK_PYTHON}`);
});
