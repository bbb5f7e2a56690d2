export interface Target {
  label: string;
  /** The C types that only some machines have, by the types of MLIR that they equal there. */
  ownCTypes: Record<string, string>;
}

const i128 = "__int128";
const f16 = "_Float16";
const long = "long double";

/** The machines of the menu, by their triples. */
export const targets = new Map<string, Target>([
  [
    "x86_64-linux-gnu",
    { label: "x86-64, Linux", ownCTypes: { i128, f16, f80: long, f128: "__float128" } },
  ],
  ["x86_64-apple-macos", { label: "x86-64, macOS", ownCTypes: { i128, f16, f80: long } }],
  ["x86_64-pc-windows-msvc", { label: "x86-64, Windows", ownCTypes: { i128, f16 } }],
  ["i686-linux-gnu", { label: "32-bit x86, Linux", ownCTypes: { f80: long, f128: "__float128" } }],
  ["i686-pc-windows-msvc", { label: "32-bit x86, Windows", ownCTypes: {} }],
  ["aarch64-linux-gnu", { label: "AArch64, Linux", ownCTypes: { i128, f16, f128: long } }],
  ["arm64-apple-macos", { label: "AArch64, macOS", ownCTypes: { i128, f16 } }],
  ["arm-linux-gnueabihf", { label: "32-bit Arm, Linux", ownCTypes: {} }],
  ["riscv64-linux-gnu", { label: "64-bit RISC-V", ownCTypes: { i128, f16, f128: long } }],
  ["riscv32-unknown-elf", { label: "32-bit RISC-V", ownCTypes: { f16, f128: long } }],
  // C aligns its __int128 to 16 bytes here, and LLVM 19 an i128 to 8.
  ["wasm32-unknown-unknown", { label: "WebAssembly", ownCTypes: { f128: long } }],
]);

/** In place of a triple: the layout that MLIR uses where a module names none. */
export const mlirDefaults = "mlir";
