import type { Operation } from "./operation.ts";

/** The class of each op that has one of its own, by the op's name. */
// biome-ignore lint/suspicious/noEmptyInterface: building/op-views.ts merges into it
export interface OpClasses {}

/** An op of this name. Once its dialect is imported, that is its view, such as `arith.AddIOp`. */
export type OpNamed<Name extends string> = Name extends keyof OpClasses
  ? OpClasses[Name] extends { prototype: infer View }
    ? View & Operation & { readonly name: Name }
    : never
  : string extends Name
    ? Operation
    : Operation & { readonly name: Name };
