export default function ({ pdl }) {
  pdl.registerConstraintFunction("isPowerOfTwo", (attribute) => {
    const n = attribute.unsignedValue;
    return n > 0n && (n & (n - 1n)) === 0n;
  });
}
