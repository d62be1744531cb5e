
// Sends forms without leaving the page, so that a refusal loses nothing that was typed.

function say(form, text, isGood = false) {
  const alert = form.querySelector(".alert");
  alert.textContent = text;
  alert.hidden = !text;
  alert.toggleAttribute("data-good", isGood);
}

const sending = new WeakSet();

async function send(form, button) {
  const fields = new FormData(form);
  if (button?.name) fields.set(button.name, button.value);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  const headers = { "X-Sprague-Form": "1" };
  const response = await fetch(form.getAttribute("action"), { method: "POST", body, headers });
  if (!response.ok) return say(form, (await response.json()).message);

  const next = new URL(response.headers.get("Location"), location.href);
  if (next.pathname !== location.pathname) return location.assign(next);
  // Signing in or out changes the whole page.
  if (next.pathname === "/") return location.reload();
  say(form, form.dataset.done ?? "", true);
  if (!("keep" in form.dataset)) form.reset();
  await refresh();
  if (next.hash) document.querySelector(`${next.hash} > *`)?.scrollIntoView({ block: "nearest" });
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (sending.has(form) || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  sending.add(form);
  form.ariaBusy = "true";
  try {
    await send(form, event.submitter);
  } catch {
    say(form, "The server did not answer. Check whether this arrived before you send it again.");
  }
  form.ariaBusy = null;
  sending.delete(form);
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

// The editor shows a chosen file, and keeps its draft for as long as the tab is open.
addEventListener("DOMContentLoaded", () => {
  const form = document.getElementById("editor");
  if (!form) return;
  const { source, file, file_name: fileName, language, input } = form.elements;
  const drafted = [source, fileName, language, input].filter(Boolean);
  const key = (field) => `draft ${document.body.dataset.account} ${location.pathname} ${field.name}`;
  const save = () => drafted.forEach((it) => remember("sessionStorage", key(it), it.value));
  for (const field of drafted) field.value = remember("sessionStorage", key(field)) ?? field.value;
  form.addEventListener("input", save);

  // A function-style problem starts from its template, until something else is typed.
  const offerTemplate = () => {
    const templates = all("[data-template]", form).map((option) => option.dataset.template);
    if (source.value && !templates.includes(source.value)) return;
    source.value = language?.selectedOptions[0]?.dataset.template ?? "";
  };
  offerTemplate();
  language?.addEventListener("change", offerTemplate);

  file.addEventListener("change", async () => {
    const [chosen] = file.files;
    if (!chosen) return;
    const extension = chosen.name.split(".").pop();
    const options = all("[data-extensions]", form);
    const fits = (option) => option.dataset.extensions.split(" ").includes(extension);
    if (language && !options.some((option) => option.selected && fits(option))) {
      language.value = options.find(fits)?.value ?? language.value;
    }
    try {
      if (chosen.size > file.dataset.limit) throw new RangeError();
      source.value = new TextDecoder("utf-8", { fatal: true }).decode(await chosen.arrayBuffer());
      // What is in the box is what is sent, and the same file can be chosen again after an edit.
      [fileName.value, file.value] = [chosen.name, ""];
    } catch {
      // The file is sent as it is.
      source.value = "";
    }
    save();
  });
  source.addEventListener("input", () => (file.value = ""));
  source.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      form.querySelector("[value=score]").click();
    }
  });
});
