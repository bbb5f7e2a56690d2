// Imported first by a command under test: what its engines write goes to its standard error.

import { writeSync } from "node:fs";
import { overhearEngines } from "./overhearing.js";

overhearEngines((text) => writeSync(2, text));
