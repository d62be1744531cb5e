
// Sends forms without leaving the page, so that a refusal loses nothing that was typed.

function say(form, text, isGood = false) {
  const alert = form.querySelector(".alert");
  alert.textContent = text;
  alert.hidden = !text;
  alert.toggleAttribute("data-good", isGood);
}

const randomId = () => crypto.getRandomValues(new BigUint64Array(3)).join("-");

// A button keeps its request's id until that is answered, so pressing it again is a repeat.
const requestIds = new Map();
// A `data-once` button leaves its form filled in, so it keeps the id until something is changed.
const answered = new Set();
addEventListener("input", ({ target }) => {
  // A trial's own input is no part of a submission.
  if (target.name === "input") return;
  answered.forEach((key) => requestIds.delete(key));
  answered.clear();
});

const timeoutOf = (form) => Number(form.dataset.timeout ?? TIMEOUT_MS);

async function send(form, button) {
  // The server would hang up in the middle, which says nothing of why.
  const { files = [], dataset } = form.elements.file ?? {};
  if ([...files].reduce((sum, file) => sum + file.size, 0) > dataset?.limit) {
    return say(form, `That is too large: the limit is ${dataset.limit / 2 ** 20} MiB. Zip it.`);
  }
  const action = form.getAttribute("action");
  const key = `request ${account()} ${action} ${button?.value}`;
  const id = requestIds.get(key) ?? remember(key) ?? randomId();
  requestIds.set(key, id);
  answered.delete(key);
  // A draft or a way in is the same request after a reload. Anything else is decided afresh.
  if ("draft" in form.dataset || !account()) remember(key, id);
  const fields = new FormData(form, button);
  fields.set("request_id", id);
  const response = await fetch(action, {
    method: "POST",
    body: form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields),
    headers: { "X-Sprague-Form": "1" },
    signal: AbortSignal.timeout(timeoutOf(form)),
  });
  if (response.status === 401 && account()) return askToSignIn(form);
  if (!response.ok) return say(form, (await response.json()).message);

  remember(key, null);
  // The organiser has moved on, so the same button now means a new action.
  for (const other of requestIds.keys()) {
    if (other !== key && other.includes(" /organiser/")) requestIds.delete(other);
  }
  if (action === "/sign-out") forgetDrafts();
  if (!("keep" in form.dataset)) form.reset();
  form.closest(".thread details")?.removeAttribute("open");

  const next = new URL(response.headers.get("Location"), location.href);
  if (action === "/sign-in") next.pathname = pageBeforeSignIn() ?? next.pathname;
  const isElsewhere = next.search && next.search !== location.search;
  if (isElsewhere || next.pathname !== location.pathname) return location.assign(next);
  // Signing in or out changes the whole page.
  if (next.pathname === "/") return location.reload();
  const isOnce = button?.hasAttribute("data-once");
  if (isOnce) answered.add(key);
  else requestIds.delete(key);
  const advice = isOnce ? " To submit the same a second time, reload the page." : "";
  const repeat = `The server had this already, so it counts once.${advice}`;
  say(form, response.headers.has("X-Sprague-Repeat") ? repeat : (form.dataset.done ?? ""), true);
  await refresh();
  if (next.hash) document.querySelector(`${next.hash} > *`)?.scrollIntoView({ block: "nearest" });
}

function askToSignIn(form) {
  rememberPage();
  say(form, `You are no longer signed in. ${"draft" in form.dataset ? "Your text is kept. " : ""}`);
  const link = Object.assign(document.createElement("a"), { href: "/", text: "Sign in again" });
  form.querySelector(".alert").append(link);
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  // The buttons of a form that stays filled in do not wait for each other.
  const sender = ("keep" in form.dataset && event.submitter) || form;
  if (sender.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  sender.ariaBusy = "true";
  try {
    await send(form, event.submitter);
  } catch (error) {
    const when = error.name === "TimeoutError" ? ` within ${timeoutOf(form) / 1000} seconds` : "";
    say(form, `The server did not answer${when}. Press again: even if this arrived, it counts once.`);
  }
  sender.ariaBusy = null;
});

// The answer to a double click's first half may be in before its second half comes.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button")) event.preventDefault();
});

addEventListener("click", async ({ target }) => {
  if (target.id === "theme") switchTheme();
  if (!target.matches(".copy")) return;
  const block = target.closest("figure").querySelector("pre");
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(block.textContent);
  } else {
    // Over plain HTTP there is only the older way.
    getSelection().selectAllChildren(block);
    document.execCommand("copy");
    getSelection().removeAllRanges();
  }
  target.textContent = "Copied";
  await sleep(1200);
  target.textContent = "Copy";
});
