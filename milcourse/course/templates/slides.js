// The browser itself pages by scrolling. This adds a clicker's keys, and F for the full screen.
const steps = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.toLowerCase() === "f") {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  }
  if (!(event.key in steps)) return;
  event.preventDefault();
  const slides = document.querySelectorAll("section");
  const now = Math.round(window.scrollY / slides[0].offsetHeight);
  const step = event.key === " " && event.shiftKey ? -1 : steps[event.key];
  slides[now + step]?.scrollIntoView();
});

// A formula stays on one line, so a long one is set smaller.
for (const formula of document.querySelectorAll(".formula span")) {
  const room = formula.closest("article").clientWidth / formula.scrollWidth;
  if (room < 1) formula.style.fontSize = `${0.96 * room}em`;
}
