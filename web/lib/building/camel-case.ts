/** From a name in ODS or IRDL to that of its accessor. */
export function camelCase(name: string): string {
  return name
    .replace(/[._]+(.?)/g, (_, letter: string) => letter.toUpperCase())
    .replace(/^[A-Z]+/, (capitals) => capitals.toLowerCase());
}
