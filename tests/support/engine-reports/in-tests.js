// Set up before each test file: a test fails if an engine of its thread makes a report.

import { afterEach, expect } from "vitest";
import { overhearEngines, takeEngineReports } from "./overhearing.js";

overhearEngines();
afterEach(() => expect(takeEngineReports().map(({ details }) => details)).toEqual([]));
