export default ({ pdl }) => {
  pdl.registerConstraintFunction("isPowerOfTwo", (n) => /^10*$/.test(n.unsignedValue.toString(2)));
};
