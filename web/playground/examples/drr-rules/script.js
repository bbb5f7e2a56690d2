export default function ({ pdl }) {
  pdl.registerConstraintFunction(
    "HasOneItem",
    (items) => items.type.shape[0] === 1,
  );
}
