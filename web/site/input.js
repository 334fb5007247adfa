// The canvas swallows every event that reaches it, so those that are the browser's are stopped on their way there.

const MODIFIERS = ["Control", "Meta", "Shift", "Alt", "AltGraph"];

export function shareInput(app, canvas, isEmbedded) {
  const leaveToBrowser = (type, isTheBrowsers) =>
    addEventListener(type, (event) => isTheBrowsers(event) && event.stopPropagation(), { capture: true });

  leaveToBrowser("keydown", (event) => {
    // Alt types letters on a Mac, and as AltGr.
    const isTyping =
      event.getModifierState("AltGraph") || (navigator.platform.startsWith("Mac") && event.key.length === 1);
    if (MODIFIERS.includes(event.key)) return false;
    if (event.altKey) return !isTyping;
    // Tab must lead out of a frame again.
    return (isEmbedded && event.key === "Tab") || !app.takesKey(event.key, event.ctrlKey || event.metaKey);
  });
  if (isEmbedded) {
    leaveToBrowser("wheel", () => true);
    leaveToBrowser("touchstart", () => true);
  } else {
    // A key must work before the first click.
    addEventListener("focus", () => canvas.focus());
  }
}
