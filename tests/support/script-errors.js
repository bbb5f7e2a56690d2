// Scripts with one mistake each, for every JavaScript engine: [what, script, "line:column", message].

const inMain = (lines) =>
  `import { Type } from "mlir-lab";\nexport default ({ ctx, patterns }) => {\n${lines}\n};`;

export const scriptErrors = [
  [
    "a name declared twice",
    inMain("  const a = 1;\n  let b, a;"),
    "4:10",
    /'a' has already been declared/,
  ],
  [
    "a variable named as an import",
    `import { Type } from "mlir-lab";\n\nconst Type = 1;`,
    "3:7",
    /already been declared/,
  ],
  [
    "await in a callback",
    inMain("  [1].map((x) => {\n    return await x;\n  });"),
    "4:12",
    /await/,
  ],
  ["a stray break", inMain("  if (ctx) break;"), "3:12", /break/],
  ["a label that is not there", inMain("  for (;;) continue outer;"), "3:12", /continue/],
  ["a parameter named twice", inMain("  function f(a, a) {}"), "3:17", /clash/],
  ["an export of nothing", "const a = 1;\nexport { a, b };", "2:13", /'b' is not defined/],
  ["a private name of no class", "class A {\n  f() { this.#x; }\n}", "2:14", /#x/],
  ["a bad regular expression", "\nconst r = /(/;", "2:12", /regular expression/],
  [
    "an early error among types",
    inMain("  let a: number = 1, b: Map<string, Type>, a: string;"),
    "3:44",
    /already been declared/,
  ],
  ["a throw as it loads", "const a = 1;\n\n  nope();", "3:3", /ReferenceError/],
  ["a throw after a wait", "await 1;\nawait 2;\nnull.a;", "3:1", /TypeError/],
  ["a thrown string", inMain(`  if (ctx)\n    throw "no";`), "4:5", /the string "no"/],
  ["a throw in a helper", inMain("  const f = (x) =>\n    x.a.b;\n  f({});"), "4:5", /TypeError/],
  [
    "a refusal in a tail call",
    inMain(`  const a = 1;\n  return Type.parse(ctx, "int");`),
    "4:3",
    /invalid type/,
  ],
  [
    "a refusal inside a long statement",
    inMain(`  Array.of(\n    Type.parse(ctx, "i32"),\n    Type.parse(ctx, "int"),\n  );`),
    "5:5",
    /invalid type/,
  ],
  [
    "a refusal after a call that went well",
    inMain(
      `  const name = () => {\n    return "int";\n  };\n  Type.parse(\n    ctx,\n    name(),\n  );`,
    ),
    "6:3",
    /invalid type/,
  ],
  [
    "a throw past finally",
    inMain("  try {\n    null.a;\n  } finally {\n    String(1);\n  }"),
    "4:5",
    /TypeError/,
  ],
  [
    "a throw past using",
    inMain("  using a = { [Symbol.dispose]() { String(1); } };\n  null.a;"),
    "4:3",
    /TypeError/,
  ],
  ["a throw after U+2028", inMain("  /* \u2028 */\n  null.a;\n  String(1);"), "4:3", /TypeError/],
];
