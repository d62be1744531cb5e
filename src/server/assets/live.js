// Keeps a page current: its theme, its clocks, and each part that has `data-live`.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// A browser may refuse storage, and the page must work all the same.
function remember(storage, key, value) {
  try {
    if (value !== undefined) window[storage].setItem(key, value);
    return window[storage].getItem(key);
  } catch {
    return null;
  }
}

document.documentElement.dataset.theme = remember("localStorage", "theme") ?? "";

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
  remember("localStorage", "theme", dataset.theme === system ? "" : dataset.theme);
}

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

function markNews() {
  const badge = document.querySelector("[data-written]");
  if (!badge) return;
  const key = `seen ${document.body.dataset.account}`;
  const isReading = location.pathname === "/clarifications" && !document.hidden;
  const seen = remember("localStorage", key, isReading ? badge.dataset.written : undefined);
  badge.hidden = isReading || seen === badge.dataset.written;
}

// Makes `old` read as `fresh` does, but keeps its focus, what was typed and what was opened.
function patch(old, fresh) {
  if (old.isEqualNode(fresh) || old.matches?.(".alert")) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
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
  wanted.forEach((node, at) => {
    if (old.childNodes[at] !== node) old.insertBefore(node, old.childNodes[at] ?? null);
  });
}

function show(page) {
  const rows = all(".board tr[id]").map((row) => [row, row.offsetTop]);
  for (const part of all("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) patch(part, fresh);
  }
  writtenAt = Date.now();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    for (const [row, top] of rows.filter(([row, top]) => row.offsetTop !== top)) {
      const from = `translateY(${top - row.offsetTop}px)`;
      row.animate({ transform: [from, "none"] }, { duration: 900, easing: "ease-in-out" });
    }
  }
  settle();
}

function settle() {
  markNews();
  document.querySelector("[data-follow] .marked")?.scrollIntoView({ block: "center" });
}

// One request at a time. Whatever is signalled meanwhile is covered by one more.
let running = null;
let queued = null;

function refresh() {
  if (running) {
    return (queued ??= running.then(() => sleep(100)).then(() => ((queued = null), refresh())));
  }
  const load = async () => {
    const response = await fetch(location.href);
    if (response.redirected) location.assign(response.url);
    if (response.ok) show(new DOMParser().parseFromString(await response.text(), "text/html"));
  };
  // If the server is away, the events reconnect and refresh again.
  return (running = load().catch(() => {}).finally(() => (running = null)));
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

// Nobody can scroll a wall, so a long board shows one screen after another.
function tour() {
  const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  scrollTo(0, isAtEnd ? 0 : scrollY + innerHeight * 0.7);
}

addEventListener("DOMContentLoaded", () => {
  if (document.querySelector("[data-tour]")) setInterval(tour, 10000);
  setInterval(tick, 250);
  settle();
  listen();
});
document.addEventListener("visibilitychange", listen);
