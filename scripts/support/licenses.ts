import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { distFolder, llvmSource, projectRoot } from "./paths.ts";

function ship(name: string, text: string): void {
  mkdirSync(join(distFolder, "licenses"), { recursive: true });
  writeFileSync(join(distFolder, "licenses", `${name}.txt`), text);
}

const read = (...path: string[]): string => readFileSync(join(...path), "utf8");

/** Some of LLVM's files carry another licence, in their first block comment. */
function leadingComment(file: string): string {
  const text = read(llvmSource, "llvm/lib/Support", file);
  return text.slice(0, text.indexOf("*/", text.indexOf("Copyright")) + 2);
}

export function shipEngineLicenses(emscripten: string): void {
  ship("llvm", read(llvmSource, "llvm/LICENSE.TXT"));
  ship("mlir", read(llvmSource, "mlir/LICENSE.TXT"));
  ship("regex", read(llvmSource, "llvm/lib/Support/COPYRIGHT.regex"));
  ship("xxhash", leadingComment("xxhash.cpp"));
  ship("unicode", leadingComment("ConvertUTF.cpp"));
  ship("emscripten", read(emscripten, "LICENSE"));
  ship("musl", read(emscripten, "system/lib/libc/musl/COPYRIGHT"));
  ship("mimalloc", read(emscripten, "system/lib/mimalloc/LICENSE"));
}

/** `inputs` are the paths, from the project's root, of the files that went into a bundle. */
export function shipPackageLicenses(inputs: string[]): void {
  for (const input of inputs) {
    const [folder, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input) ?? [];
    if (!folder || !name) continue;
    const license = readdirSync(join(projectRoot, folder)).find((file) =>
      /^licen[cs]e/i.test(file),
    );
    ship(name.replace("@", "").replace("/", "-"), read(projectRoot, folder, license ?? "LICENSE"));
  }
}
