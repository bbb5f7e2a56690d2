// The one script that a page includes to get <mlir-lab-playground>.

import { definePlaygroundElement } from "./element.tsx";

definePlaygroundElement(import.meta.url.replace(/[^/]*$/, ""));
