// Which of upstream's files PDLL, ODS and DRR can include. The build ships those, and all that they include.

/** Under mlir/Dialect. */
const dialectFolders = (
  "Affine Arith Bufferization Complex ControlFlow DLTI Func Index IRDL Linalg LLVMIR Math MemRef " +
  "PDL PDLInterp SCF Tensor Transform UB Utils Vector"
).split(" ");

/** Returns upstream's name for the dialect that a file belongs to, if that is not bundled. */
export function absentDialectOf(path: string): string | undefined {
  const guest = /^mlir\/Dialect\/LLVMIR\/(NVVM|ROCDL|VCIX|XeVM)/.exec(path)?.[1];
  const folder = /^mlir\/Dialect\/([^/]+)\//.exec(path)?.[1];
  return guest ?? (folder && !dialectFolders.includes(folder) ? folder : undefined);
}

export function whyIncludeIsMissing(path: string): string {
  const dialect = absentDialectOf(path);
  if (dialect) {
    return `mlir-lab lacks the ${dialect} dialect, and so its files. Among your includes they load it as a dialect of yours; a pattern in PDL or PDLL can also name an op without its definition`;
  }
  return path.startsWith("mlir/")
    ? "this is MLIR 19, and no file of its core or of the bundled dialects has that path"
    : "a file of your own must be among the includes; the command looks beside the file, in the working folder and in each -I folder";
}
