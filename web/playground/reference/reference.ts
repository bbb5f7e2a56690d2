// The script of the API reference. Its pages are written by the build, and can be read without it.

import "../styles/reference.css";
import { followPreferences } from "../storage/preferences.ts";

followPreferences();

// The list of names is long, so where it stands above the text it starts closed.
addEventListener("DOMContentLoaded", () => {
  const names = document.querySelector("details");
  if (names && getComputedStyle(names).position !== "sticky") names.open = false;
});
