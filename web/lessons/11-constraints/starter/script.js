export default function ({ pdl }) {
  pdl.registerConstraintFunction("isPowerOfTwo", (attribute) => {
    return attribute.value % 2n === 0n;
  });
}
