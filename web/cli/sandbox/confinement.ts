// Leaves a script only what is listed here. Node's permission model stands behind that, but has gaps
// that differ by version: the network, signals, and the files of `node:sqlite` and of trace events.

import { Console } from "node:console";
import nodeModule from "node:module";
import process from "node:process";
import { Writable } from "node:stream";
import { runInNewContext } from "node:vm";
import { resolve } from "./imports.ts";

/** Beside those of the language itself. None reaches outside the process. */
const allowedGlobals = `
  AbortController AbortSignal Blob Buffer CustomEvent DOMException Event EventTarget TextDecoder
  TextEncoder URL URLSearchParams atob btoa clearImmediate clearInterval clearTimeout crypto global
  performance queueMicrotask setImmediate setInterval setTimeout structuredClone`;

function confineImports(): void {
  const { registerHooks } = nodeModule as { registerHooks?: (hooks: object) => void };
  if (registerHooks) registerHooks({ resolve });
  else nodeModule.register("./imports.js", import.meta.url);
}

function confineGlobals(): void {
  const allowed = new Set<string | symbol>([
    ...runInNewContext("Object.getOwnPropertyNames(globalThis)"),
    ...allowedGlobals.trim().split(/\s+/),
    Symbol.toStringTag,
  ]);
  for (const name of Reflect.ownKeys(globalThis)) {
    if (!allowed.has(name)) Reflect.deleteProperty(globalThis, name);
  }
  // These load Node's HTTP client, which puts itself among the globals.
  for (const name of ["compileStreaming", "instantiateStreaming"])
    Reflect.deleteProperty(WebAssembly, name);

  // The real streams are sockets, and would lead to their class.
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const { platform, version, versions, hrtime, memoryUsage, nextTick, uptime } = process;
  Object.assign(globalThis, {
    console: new Console(nowhere),
    process: {
      ...{ platform, version, versions, hrtime, memoryUsage, nextTick, uptime },
      argv: [],
      env: {},
      stdout: nowhere,
      stderr: nowhere,
      exit: () => process.exit(),
    },
  });
}

export function confine(): void {
  confineImports();
  confineGlobals();
}
