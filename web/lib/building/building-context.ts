/** The part of a context that customises builders. */
export abstract class BuildingContext {}
