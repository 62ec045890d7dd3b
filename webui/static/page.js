// Opens steps in place and moves among them by key. Without it, the same steps open as links.
const tree = document.querySelector(".tree");

async function fetchReasons(details) {
  const link = details.querySelector(":scope > a[data-fetch]:not([aria-busy])");
  if (!link) return;
  link.ariaBusy = "true";
  const reply = await fetch(link.dataset.fetch).catch(() => null);
  if (reply?.ok) {
    link.outerHTML = await reply.text();
  } else {
    link.ariaBusy = null;
    link.textContent = "The reasons did not load. Check that proofwalk is running, and try again.";
  }
}

const inSight = (element) => !element.parentElement.closest("details:not([open])");

// The address and the switch keep the open steps, so that reloading or sharing loses nothing.
function remember() {
  const address = new URL(location);
  address.searchParams.delete("open");
  for (const details of tree.querySelectorAll(".reasons details[open]")) {
    if (inSight(details)) address.searchParams.append("open", details.dataset.place);
  }
  history.replaceState(null, "", address);
  for (const link of document.querySelectorAll("[data-view]")) {
    address.searchParams.set("view", link.dataset.view);
    link.search = address.search;
  }
}

tree?.addEventListener("toggle", ({ target }) => {
  if (target.open) fetchReasons(target);
  remember();
}, true);

tree?.addEventListener("keydown", (event) => {
  if (!event.target.matches("summary") || event.altKey || event.metaKey || event.ctrlKey) return;
  const details = event.target.parentElement;
  const steps = [...tree.querySelectorAll("details")].filter(inSight);
  const focus = (step) => step?.firstElementChild.focus();
  const action = {
    ArrowDown: () => focus(steps[steps.indexOf(details) + 1]),
    ArrowUp: () => focus(steps[steps.indexOf(details) - 1]),
    ArrowRight: () => details.open ? focus(details.querySelector("details")) : details.open = true,
    ArrowLeft: () => details.open ? details.open = false : focus(details.parentElement.closest("details")),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
