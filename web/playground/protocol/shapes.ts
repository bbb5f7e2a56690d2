// Reads data that nobody vouches for: a link, stored work, or what a script's worker sends.

/** Returns a copy of the value that has only what the shape names, or throws a TypeError. */
export type Shape<T> = (value: unknown) => T;

function satisfying<T>(expected: string, holds: (value: unknown) => boolean): Shape<T> {
  return (value) => {
    if (holds(value)) return value as T;
    throw new TypeError(`expected ${expected}`);
  };
}

const anyArray = satisfying<unknown[]>("a list", Array.isArray);
const anyObject = satisfying<Record<string, unknown>>("an object", (it) => Object(it) === it);

export const text = satisfying<string>("text", (it) => typeof it === "string");
export const flag = satisfying<boolean>("true or false", (it) => typeof it === "boolean");

export function between(least: number, most: number): Shape<number> {
  return satisfying(
    `a whole number from ${least} to ${most}`,
    (it) => typeof it === "number" && Number.isInteger(it) && it >= least && it <= most,
  );
}

export const count = between(0, Number.MAX_SAFE_INTEGER);

export function oneOf<const T>(...choices: readonly T[]): Shape<T> {
  return satisfying(`one of ${choices.join(", ")}`, (it) => choices.includes(it as T));
}

export function listOf<T>(element: Shape<T>): Shape<T[]> {
  return (value) => Array.from(anyArray(value), (item) => element(item));
}

export function withDefault<T, Default>(shape: Shape<T>, fallback: Default): Shape<T | Default> {
  return (value) => (value === undefined || value === null ? fallback : shape(value));
}

export function optional<T>(shape: Shape<T>): Shape<T | undefined> {
  return withDefault(shape, undefined);
}

export function record<T>(fields: { [Name in keyof T]: Shape<T[Name]> }): Shape<T> {
  return (value) => {
    const given = anyObject(value);
    const entries = Object.entries<Shape<unknown>>(fields).map(([name, shape]) => {
      try {
        return [name, shape(given[name])];
      } catch (error) {
        throw new TypeError(`${name}: ${(error as Error).message}`);
      }
    });
    return Object.fromEntries(entries) as T;
  };
}
