// Random programs on tensors, memrefs and vectors that are defined for all contents.

import { Choices } from "./generators.js";

const integerOps = "addi subi muli andi ori xori maxsi minui".split(" ");
const floatOps = "addf subf mulf".split(" ");

class Program {
  lines = [];
  count = 0;
  tensors = ["%a", "%b"];
  scalars = ["%x"];

  constructor(choose) {
    this.choose = choose;
    this.type = choose.pick(["i8", "i32", "i64", "f32", "f64"]);
    this.size = 2 + choose.below(3);
    this.isFloat = this.type.startsWith("f");
    this.shape = `${this.size}x${this.size}x${this.type}`;
    this.tensor = `tensor<${this.shape}>`;
    this.memref = `memref<${this.shape}>`;
  }

  define(text) {
    this.lines.push(`%${++this.count} = ${text}`);
    return `%${this.count}`;
  }

  number = () => `${this.choose.below(9) - 4}${this.isFloat ? ".0" : ""}`;
  position = () => this.choose.below(this.size);
  index = () => this.define(`arith.constant ${this.position()} : index`);
  op = () => `arith.${this.choose.pick(this.isFloat ? floatOps : integerOps)}`;
  aTensor = () => this.choose.pick(this.tensors.slice(-3));
  aScalar = () => this.choose.pick(this.scalars.slice(-3));
  matrix = () =>
    JSON.stringify(
      Array.from({ length: this.size }, () => Array.from({ length: this.size }, this.number)),
    ).replaceAll('"', "");
}

const makingTensors = [
  (p) => `${p.op()} ${p.aTensor()}, ${p.aTensor()} : ${p.tensor}`,
  (p) => `arith.constant dense<${p.matrix()}> : ${p.tensor}`,
  (p) =>
    `linalg.matmul ins(${p.aTensor()}, %a : ${p.tensor}, ${p.tensor}) outs(${p.aTensor()} : ${p.tensor}) -> ${p.tensor}`,
  (p) =>
    `linalg.transpose ins(${p.aTensor()} : ${p.tensor}) outs(${p.define(`tensor.empty() : ${p.tensor}`)} : ${p.tensor}) permutation = [1, 0]`,
  (p) =>
    `linalg.fill ins(${p.aScalar()} : ${p.type}) outs(${p.aTensor()} : ${p.tensor}) -> ${p.tensor}`,
  (p) =>
    `tensor.insert ${p.aScalar()} into ${p.aTensor()}[${p.index()}, ${p.index()}] : ${p.tensor}`,
  (p) => {
    const row = `tensor<${p.size}x${p.type}>`;
    const slice = p.define(
      `tensor.extract_slice ${p.aTensor()}[0, ${p.position()}] [${p.size}, 1] [1, 1] : ${p.tensor} to ${row}`,
    );
    return `tensor.insert_slice ${slice} into ${p.aTensor()}[${p.position()}, 0] [1, ${p.size}] [1, 1] : ${row} into ${p.tensor}`;
  },
  (p) => `scf.for %i = %c0 to ${p.index()} step %c1 iter_args(%t = ${p.aTensor()}) -> ${p.tensor} {
    %v = tensor.extract ${p.aTensor()}[%i, %c1] : ${p.tensor}
    %w = ${p.op()} %v, ${p.aScalar()} : ${p.type}
    %next = tensor.insert %w into %t[%c1, %i] : ${p.tensor}
    scf.yield %next : ${p.tensor}
  }`,
  (p) => {
    const holds = p.define(
      `arith.${p.isFloat ? "cmpf olt" : "cmpi slt"}, ${p.aScalar()}, %x : ${p.type}`,
    );
    return `scf.if ${holds} -> ${p.tensor} { scf.yield ${p.aTensor()} : ${p.tensor} } else { scf.yield ${p.aTensor()} : ${p.tensor} }`;
  },
];

const makingScalars = [
  (p) =>
    `${p.op()} ${p.aScalar()}, ${p.define(`arith.constant ${p.number()} : ${p.type}`)} : ${p.type}`,
  (p) => `tensor.extract ${p.aTensor()}[${p.index()}, ${p.index()}] : ${p.tensor}`,
  (p) => `memref.load %m[${p.index()}, ${p.index()}] : ${p.memref}`,
  (p) => {
    const vector = `vector<3x${p.type}>`;
    const read = p.define(
      `vector.transfer_read %m[${p.index()}, ${p.index()}], ${p.aScalar()} : ${p.memref}, ${vector}`,
    );
    return `vector.reduction <add>, ${read} : ${vector} into ${p.type}`;
  },
];

const changingMemory = [
  (p) => `memref.store ${p.aScalar()}, %m[${p.index()}, ${p.index()}] : ${p.memref}`,
  (p) => `affine.for %i = 0 to ${p.size} { affine.for %j = 0 to ${p.size} {
    %v = affine.load %m[${p.choose.pick(["%i, %j", "%j, %i", `%i, ${p.position()}`])}] : ${p.memref}
    %w = ${p.op()} %v, ${p.aScalar()} : ${p.type}
    affine.store %w, %m[%i, %j] : ${p.memref}
  } }`,
  (p) => {
    const slot = p.define(`memref.alloca() : memref<${p.type}>`);
    p.lines.push(`memref.store ${p.aScalar()}, ${slot}[] : memref<${p.type}>`);
    return `affine.store ${p.define(`memref.load ${slot}[] : memref<${p.type}>`)}, %m[0, 1] : ${p.memref}`;
  },
  (p) => {
    const vector = `vector<2x3x${p.type}>`;
    const splat = p.define(`vector.broadcast ${p.aScalar()} : ${p.type} to ${vector}`);
    return `vector.transfer_write ${splat}, %m[${p.index()}, ${p.index()}] : ${vector}, ${p.memref}`;
  },
  (p) => `vector.print ${p.aScalar()} : ${p.type}`,
];

/** Gives the function @f, and a @main that calls it and prints all that it leaves. */
export function randomProgram(numbers) {
  const p = new Program(new Choices(numbers));
  for (let left = 4 + p.choose.below(8); left > 0; left--) {
    const kind = p.choose.below(3);
    const text = p.choose.pick([makingTensors, makingScalars, changingMemory][kind])(p);
    if (kind === 2) p.lines.push(text);
    else [p.tensors, p.scalars][kind].push(p.define(text));
  }
  const { tensor, memref, type, size } = p;
  const f = `func.func @f(%a: ${tensor}, %b: ${tensor}, %m: ${memref}, %x: ${type}) -> (${tensor}, ${type}) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    ${p.lines.join("\n")}
    return ${p.tensors.at(-1)}, ${p.scalars.at(-1)} : ${tensor}, ${type}
  }`;
  const main = `memref.global "private" @m : ${memref} = dense<${p.matrix()}>
  func.func @main() {
    %a = arith.constant dense<${p.matrix()}> : ${tensor}
    %b = arith.constant dense<${p.matrix()}> : ${tensor}
    %x = arith.constant ${p.number()} : ${type}
    %m = memref.get_global @m : ${memref}
    %t, %s = call @f(%a, %b, %m, %x) : (${tensor}, ${tensor}, ${memref}, ${type}) -> (${tensor}, ${type})
    vector.print %s : ${type}
    affine.for %i = 0 to ${size} { affine.for %j = 0 to ${size} {
      %v = tensor.extract %t[%i, %j] : ${tensor}
      vector.print %v : ${type}
      %w = affine.load %m[%i, %j] : ${memref}
      vector.print %w : ${type}
    } }
    return
  }`;
  return { f, main, choose: p.choose };
}
