// Served in place of simcord's timeline, which holds the top of a message still as it grows.
// Discord keeps the end in sight, and that is where a panel's buttons are.
import { initTimeline as simcordTimeline } from "./simcord.js";

const timeline = document.getElementById("channel-timeline");
const list = document.getElementById("channel-message-list");
let followed = null; // the newest message, or the one last tapped; none once the reader has scrolled away
let newest = null;

function follow() {
  if (list.lastElementChild !== newest) followed = newest = list.lastElementChild;
  if (!followed?.isConnected) return;
  const hidden = followed.getBoundingClientRect().bottom - timeline.getBoundingClientRect().bottom;
  if (followed === newest) timeline.scrollTop = timeline.scrollHeight;
  else if (hidden > 0) timeline.scrollTop += hidden;
}

// A frame later than simcord's own correction.
const soon = () => requestAnimationFrame(() => requestAnimationFrame(follow));
new MutationObserver(soon).observe(list, { childList: true, subtree: true });
const sizes = new ResizeObserver(soon);
sizes.observe(list);
sizes.observe(timeline);
for (const kind of ["wheel", "touchmove", "keydown", "pointerdown"]) {
  timeline.addEventListener(kind, () => (followed = null), { passive: true });
}
timeline.addEventListener("click", (event) => {
  if (event.target.closest("button, [role=option]")) followed = event.target.closest(".channel-message");
}, { capture: true });

export function initTimeline(options) {
  const own = simcordTimeline(options);
  const andFollow = (scroll) => () => (scroll(), follow());
  return { ...own, ready: andFollow(own.ready), reconcileScrollIntent: andFollow(own.reconcileScrollIntent) };
}
