
// Keeps a page current: its clocks, its news, and each part that has `data-live`.

// A request that takes longer is given up.
const TIMEOUT_MS = 15000;

// When the server wrote the times that are on the page.
let writtenAt = Date.now();

function tick() {
  for (const timer of all("[data-ms]")) {
    const left = Math.max(0, Math.ceil((timer.dataset.ms - (Date.now() - writtenAt)) / 1000));
    const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
    const text = `${Math.floor(left / 3600)}:${two(left / 60)}:${two(left)}`;
    if (timer.textContent !== text) timer.textContent = text;
  }
}

// `data-written` is the time of a clarification, and is shown until that has been seen, or its own
// banner dismissed.
function markNews(isSeen = false) {
  const [key, marks] = [`seen ${account()}`, all("[data-written]")];
  if (isSeen) remember(key, Math.max(0, ...marks.map((mark) => mark.dataset.written)));
  for (const mark of marks) {
    const isDismissed = mark.id && remember(`dismissed ${account()} ${mark.id}`) === mark.dataset.written;
    mark.hidden = isDismissed || Number(mark.dataset.written) <= Number(remember(key));
  }
}

addEventListener("click", ({ target }) => {
  const banner = target.closest("#news button")?.parentElement;
  if (banner) remember(`dismissed ${account()} ${banner.id}`, banner.dataset.written);
  markNews(Boolean(target.closest("[href^='/clarifications']")));
});

// The style sheet keeps the page, and whatever is pinned to its foot, above the banners.
function makeRoomForNews([{ target: news }]) {
  document.documentElement.style.setProperty("--news", `${news.offsetHeight}px`);
  const buttons = document.getElementById("buttons")?.getBoundingClientRect();
  const covered = buttons?.bottom - news.getBoundingClientRect().top;
  if (covered > 0 && buttons.top < innerHeight) scrollBy(0, covered + 8);
}

// The page sets these itself, so the server's copy never has them.
const OWN_ATTRIBUTES = ["open", "aria-busy"];

// Makes `old` read as `fresh` does, but keeps its focus, what was typed and what was opened.
function patch(old, fresh) {
  if (old.isEqualNode(fresh) || old.matches?.(".alert, .replay")) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!OWN_ATTRIBUTES.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const key = (node) => `${node.nodeName} ${node.id ?? ""} ${node.className === "alert"}`;
  const spare = new Map();
  for (const node of [...old.childNodes].reverse()) {
    spare.set(key(node), spare.get(key(node)) ?? []).get(key(node)).push(node);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const kept = spare.get(key(node))?.pop();
    if (kept) patch(kept, node);
    return kept ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  // A node that is moved loses the focus, so the others move around the one that has it.
  let place = old.firstChild;
  for (const node of wanted) {
    if (node === place || node.contains(document.activeElement)) place = node.nextSibling;
    else old.insertBefore(node, place);
  }
}

function show(page) {
  // Another tab has signed in as someone else, for whom the rest of this page is not meant.
  if (account(page) !== account()) return location.reload();
  slideRows(() => {
    for (const part of all("[data-live]")) {
      const fresh = page.getElementById(part.id);
      if (fresh) patch(part, fresh);
    }
  });
  writtenAt = Date.now();
  markNews();
  followReveal();
}

// One request at a time. Whatever is signalled meanwhile is covered by one more.
let running = null;
let queued = null;

function refresh() {
  if (running) {
    return (queued ??= running.then(() => sleep(100)).then(() => ((queued = null), refresh())));
  }
  const load = async () => {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.redirected) {
      rememberPage();
      return location.assign(response.url);
    }
    if (response.ok) show(new DOMParser().parseFromString(await response.text(), "text/html"));
  };
  // If the server is away, the events reconnect and refresh again. If it hangs, nothing else would.
  const retry = (error) => error.name === "TimeoutError" && setTimeout(refresh, 2000);
  return (running = load().catch(retry).finally(() => (running = null)));
}

// A browser opens only six connections to a server, so a hidden tab gives its own up.
let events = null;

function listen() {
  events?.close();
  if (document.hidden) return;
  const source = (events = new EventSource("/events"));
  const offline = document.getElementById("offline");
  source.onopen = () => {
    offline.hidden = true;
    refresh();
  };
  source.onerror = async () => {
    await sleep(2000 + Math.random() * 2000);
    if (events !== source || source.readyState === EventSource.OPEN || document.hidden) return;
    offline.hidden = false;
    if (source.readyState === EventSource.CLOSED) listen();
  };
  source.onmessage = ({ data }) => {
    const [topic, spread] = data.split(" ");
    if (document.querySelector(`[data-live~="${topic}"]`)) {
      setTimeout(refresh, Math.random() * spread);
    }
  };
}

addEventListener("DOMContentLoaded", () => {
  setInterval(tick, 250);
  markNews(location.pathname === "/clarifications");
  all("#news").forEach((news) => new ResizeObserver(makeRoomForNews).observe(news));
  followReveal("instant");
  listen();
});
document.addEventListener("visibilitychange", listen);
