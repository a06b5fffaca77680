// The page holds no game state and knows no rule: it shows the laptop's view, and sends back the act of what is tapped.

import { Line } from "./line.js";
import { morph } from "./morph.js";

const app = document.getElementById("app");
const TYPING = 120; // ms of quiet after which typed text is sent
const STILL = 12; // px that a finger may slide, and still be tapping
const CLICK_DUE = 2000; // ms after a release in which a click is taken for its own
const STAY = "stay"; // as in acts.py
const pastRuns = new Set();
let opener = null; // the button that opened the dialog
let typing;

const dialog = () => app.querySelector("[role=dialog]");
const form = () => (dialog() ?? app).querySelector("[data-change]");

const page = {
  show(view) {
    const parsed = document.createElement("template");
    parsed.innerHTML = view;
    const wanted = parsed.content.firstElementChild;
    const isSameRun = wanted.dataset.run === app.dataset.run;
    if (isSameRun ? +wanted.dataset.number <= +app.dataset.number : pastRuns.has(wanted.dataset.run)) return;
    if (!isSameRun) pastRuns.add(app.dataset.run);
    const [before, focused] = [dialog(), document.activeElement];
    morph(app, wanted);
    if (dialog() !== before) moveFocus(before ? opener : focused);
  },
  state(name, isOn) {
    document.body.classList.toggle(name, isOn);
    const words = document.getElementById(name);
    if (words) words.hidden = !isOn;
  },
  tell(words) {
    document.getElementById("told").textContent = words;
    page.state("told", Boolean(words));
  },
  whatIsOpen: () => (dialog() ?? app.querySelector("[data-open]"))?.dataset.open ?? "",
  reminder() {
    const isAtTheTable = !dialog() && !app.querySelector("main:is(.tab-cards, .tab-rules, .tab-history, .tab-more)");
    return isAtTheTable ? null : tapOf(form()?.dataset.change ?? STAY);
  },
};
const line = new Line(page);

// Only the player's own taps open and close dialogs, so this never interrupts.
function moveFocus(outside) {
  opener = outside;
  const target = dialog() ? (dialog().querySelector("[data-first]") ?? dialog()) : opener;
  target?.focus({ preventScroll: true });
}

function tapOf(act) {
  const fields = {};
  for (const [name, value] of form() ? new FormData(form()) : []) (fields[name] ??= []).push(value);
  return { act, fields };
}

function tap(act) {
  if (!line.isInTouch) return;
  clearTimeout(typing);
  page.tell("");
  line.send(tapOf(act));
}

function typed() {
  clearTimeout(typing);
  const typedIn = form();
  typing = setTimeout(() => typedIn === form() && line.isInTouch && line.send(tapOf(typedIn.dataset.change), true), TYPING);
}

// A tap means what the button said when it was pressed, even if an update has moved or changed it by the release.
const presses = new Map(); // by finger
// A release that tapped is followed by a click, which must not tap again. On a busy page it comes after later touches.
const spentFingers = new Set();
let clickDueUntil = 0; // for a browser whose click does not name its finger. Not every release gets a click.

addEventListener("pointerdown", (event) => {
  const button = event.button === 0 && event.target.closest("[data-act]");
  presses.set(event.pointerId, button && { button, act: button.dataset.act, x: event.clientX, y: event.clientY });
  spentFingers.delete(event.pointerId);
  clickDueUntil = 0;
});
addEventListener("pointercancel", (event) => presses.delete(event.pointerId));
addEventListener("pointerup", (event) => {
  const press = presses.get(event.pointerId);
  presses.delete(event.pointerId);
  if (!press) return;
  const isStill = Math.hypot(event.clientX - press.x, event.clientY - press.y) < STILL;
  if (isStill || press.button.contains(document.elementFromPoint(event.clientX, event.clientY))) tap(press.act);
  spentFingers.add(event.pointerId);
  clickDueUntil = event.timeStamp + CLICK_DUE;
});

// Keyboards and screen readers click with no press.
addEventListener("click", (event) => {
  const button = event.target.closest("[data-act], [data-fills]");
  const isSpent = spentFingers.delete(event.pointerId) || event.timeStamp < clickDueUntil;
  clickDueUntil = 0;
  if (isSpent || button) event.preventDefault();
  if (isSpent || !button) return;
  if (button.dataset.act) return tap(button.dataset.act);
  button.form.elements[button.dataset.fills].value = button.value;
  typed();
});
addEventListener("keydown", (event) => {
  clickDueUntil = 0;
  if (event.key === "Escape") dialog()?.querySelector(".close").click();
  if (["Enter", " "].includes(event.key) && event.target.matches("[role=button]")) {
    event.preventDefault();
    tap(event.target.dataset.act);
  }
});
addEventListener("input", typed);
addEventListener("submit", (event) => {
  event.preventDefault();
  document.activeElement.blur(); // puts the keyboard away
});

// A hidden page holds no stream: a browser allows only six, and a sleeping phone's dies without a word.
document.addEventListener("visibilitychange", () => (document.hidden ? line.hangUp() : line.connect()));
addEventListener("pageshow", (event) => event.persisted && line.connect());
addEventListener("online", () => document.hidden || line.connect());
addEventListener("offline", () => document.hidden || line.connect());
if (!document.hidden) line.connect();
