import { expect, test } from "vitest";
import { followOp } from "../../web/playground/views/follow-op.ts";

const [first, second, third] = ["  store %a", "  %b = load %m store %b", "  store %c"];
const from = [first, second, third].join("\n");
const op = { name: "store", line: 2, column: 16, made: 0 };

test.each([
  ["lines come above and below", ["// a", "", first, second, third, "// b"], [4, 16]],
  ["a line like it comes above", [first, "  %b = load %m store %z", second, third], [3, 16]],
  ["its line moves down", [first, third, second], [3, 16]],
  ["its line moves up", [second, first, third], [1, 16]],
  ["everything is indented", [first, second, third].map((line) => `\t${line}`), [2, 17]],
  ["text before it is edited", [first, "  %bb = load %m store %b", third], [2, 17]],
  ["its operand is edited", [first, "  %b = load %m store %a", third], [2, 16]],
  ["its line is split", [first, "  %b = load %m", "store %b", third], [3, 1]],
  ["its line is deleted", [first, third], undefined],
])("a picked op is followed when %s", (_, lines, place) => {
  const expected = place && { ...op, line: place[0], column: place[1] };
  expect(followOp(op, from, lines.join("\n"))).toEqual(expected);
});
