// A plain script, because a module runs only after the page has been drawn once in small print.
try {
  document.documentElement.classList.toggle("large-print", localStorage.getItem("large print") === "true");
} catch {
  // Storage is switched off.
}
