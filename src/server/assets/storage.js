// What the browser keeps between pages: the theme, drafts, and the ids of unanswered requests.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
// Stands for who is signed in, and in which contest. Empty for a spectator.
const account = (page = document) => page.body.dataset.account ?? "";

// A browser may refuse storage or run out of it, and the page must work all the same.
const unsaved = new Map();

// Gives what is kept under `key`. A `value` is kept first, and `null` removes it.
function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else if (value !== undefined) localStorage.setItem(key, value);
    if (value !== undefined) unsaved.delete(key);
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    if (value !== undefined) unsaved.set(key, value);
    return unsaved.get(key) ?? null;
  }
}

document.documentElement.dataset.theme = remember("theme") ?? "";

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
  remember("theme", dataset.theme === system ? "" : dataset.theme);
}

// Whoever is signed out while writing comes back to the draft.
function rememberPage() {
  const forms = all("[data-draft]");
  remember("page", forms.length ? location.pathname : null);
  // Signing out in another tab has removed it from the storage.
  forms.forEach((form) => form.dispatchEvent(new Event("keep")));
}

function pageBeforeSignIn() {
  const page = remember("page");
  remember("page", null);
  return page;
}

// The next team at this browser must not find them. Those of the account `spared` stay.
function forgetDrafts(spared) {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith("draft ") && !key.startsWith(`draft ${spared} `)) remember(key, null);
    }
  } catch {
    // Then there are none.
  }
}

// `data-draft` names the fields of a form that are kept.
function keepDraft(form) {
  const key = `draft ${account()} ${location.pathname}`;
  const fields = form.dataset.draft.split(" ").flatMap((name) => all(`[name=${name}]`, form));
  const restore = () => {
    const draft = JSON.parse(remember(key)) ?? {};
    for (const field of fields) {
      field.value = draft[field.name] ?? field.value;
      if (field.selectedIndex === -1) field.selectedIndex = 0;
    }
    form.dispatchEvent(new Event("restore"));
  };
  restore();
  const keep = () => {
    remember(key, JSON.stringify(Object.fromEntries(fields.map((it) => [it.name, it.value]))));
  };
  form.addEventListener("input", keep);
  form.addEventListener("keep", keep);
  form.addEventListener("reset", () => remember(key, null));
  // Or a second tab would save its older text over the newer.
  addEventListener("storage", (event) => event.key === key && restore());
}

addEventListener("DOMContentLoaded", () => {
  if (account()) forgetDrafts(account());
  all("[data-draft]").forEach(keepDraft);
});
