// Each key presses the control that names it in aria-keyshortcuts. The form works without this.

const form = document.querySelector("form.labelling");
const shortcuts = document.getElementById("shortcuts");
const finder = document.getElementById("finder"); // only where the labels outnumber the keys
let leaving = false; // a second press must not label the same item again

shortcuts.checked = localStorage.getItem("shortcuts") !== "off";
shortcuts.addEventListener("change", () => {
  localStorage.setItem("shortcuts", shortcuts.checked ? "on" : "off");
});

form.addEventListener("submit", (event) => {
  if (leaving) event.preventDefault();
  leaving = true;
});
window.addEventListener("pageshow", (event) => {
  if (event.persisted) leaving = false;
});

document.addEventListener("keydown", (event) => {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  const typing = event.target.matches("textarea, select, input:not([type=checkbox])");
  if (!shortcuts.checked || leaving || event.repeat || modified || typing) return;
  const control = form.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
  if (control) event.preventDefault();
  if (control === finder) finder?.focus();
  else control?.click();
  if (control?.href) leaving = true;
});

// The finder hides the labels that lack its text, and Enter gives the one that is meant.
if (finder) {
  const buttons = [...form.querySelectorAll(".choices button")];
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
  finder.parentElement.hidden = false;
  finder.addEventListener("input", () => {
    for (const button of buttons) {
      button.hidden = !plain(`${button.value} ${button.lastElementChild.textContent}`).includes(plain(finder.value));
    }
  });
  finder.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    const left = buttons.filter((button) => !button.hidden);
    const named = left.filter((button) => plain(button.value) === plain(finder.value));
    const meant = named.length ? named : left;
    if (meant.length === 1) meant[0].click();
  });
}

// Enter ticks a box, as Space does.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input[type=checkbox]")) return;
  event.preventDefault();
  if (!event.repeat) event.target.click();
});

// In the span editor, shift-click gives the words back to the last one clicked the same state.
for (const group of form.querySelectorAll(".words")) {
  const boxes = [...group.querySelectorAll("input")];
  let last = null;
  group.addEventListener("click", (event) => {
    const box = event.target.closest("label")?.querySelector("input");
    if (!box) return;
    const place = boxes.indexOf(box);
    if (event.shiftKey && last !== null && place !== last) {
      if (event.target !== box) event.preventDefault();
      const state = boxes[last].checked;
      for (const other of boxes.slice(Math.min(last, place), Math.max(last, place) + 1)) other.checked = state;
    }
    last = place;
  });
}
