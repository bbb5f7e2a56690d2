// Safari lacks these, and every method that is named by one would have the key "undefined". The
// names are those that compilers of `using` fall back on.

const symbols = Symbol as { dispose?: symbol; asyncDispose?: symbol };
symbols.dispose ??= Symbol.for("Symbol.dispose");
symbols.asyncDispose ??= Symbol.for("Symbol.asyncDispose");
