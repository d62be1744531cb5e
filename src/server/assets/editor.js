
// Makes the text box of a problem's page an editor.

// Chromium lays the box out again for each line of a text, but takes markup in one step. It reads
// a last newline of that as the end of a block.
function insertAtOnce(text) {
  const markup = text.replace(/&/g, "&amp;").replace(/</g, "&lt;");
  return document.execCommand("insertHTML", false, markup);
}

// Setting the value would empty the history that Ctrl+Z goes back through.
function replaceRange(box, from, to, text) {
  const wanted = box.value.slice(0, from) + text + box.value.slice(to);
  box.setSelectionRange(from, to);
  if (text.split("\n").length > 2 && insertAtOnce(text)) {
    if (box.value === wanted) return;
    document.execCommand("undo");
    box.setSelectionRange(from, to);
  }
  document.execCommand(text ? "insertText" : "delete", false, text);
}

const lineStart = (text, at) => text.slice(0, at).lastIndexOf("\n") + 1;

// One level of indentation: the first that the text has, or four spaces.
const indentOf = (text) => text.match(/^(?:\t| {2,4})(?=\S)/m)?.[0] ?? "    ";

// Moves each line that the selection touches one level in or out.
function shiftLines(box, isOutward) {
  const { value, selectionStart: start, selectionEnd: end } = box;
  const [from, indent] = [lineStart(value, start), indentOf(value)];
  const to = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
  const old = value.slice(from, to);
  const level = new RegExp(`^(?:\t| {1,${indent === "\t" ? 4 : indent.length}})`, "gm");
  const shifted = isOutward ? old.replace(level, "") : old.replace(/^(?=.)/gm, indent);
  if (shifted === old) return;
  replaceRange(box, from, to, shifted);
  const caret = Math.max(from, start + shifted.length - old.length);
  if (start === end) box.setSelectionRange(caret, caret);
  else box.setSelectionRange(from, from + shifted.length);
}

// Chromium follows a caret that was typed to, but not one that a script has moved.
function scrollToNewLine(box) {
  const lines = box.value.slice(0, box.selectionStart).split("\n").length;
  const bottom = (lines + 1) * parseFloat(getComputedStyle(box).lineHeight);
  box.scrollTo(0, Math.max(box.scrollTop, bottom - box.clientHeight));
}

// Gives whether the key was one of the editor's own.
function edit(box, { key, shiftKey }) {
  const { value, selectionStart: start, selectionEnd: end } = box;
  const before = value.slice(lineStart(value, start), start);
  if (key === "Tab" && (shiftKey || start !== end)) {
    shiftLines(box, shiftKey);
  } else if (key === "Tab") {
    replaceRange(box, start, end, indentOf(value));
  } else if (key === "Enter" && /^[ \t]/.test(before)) {
    replaceRange(box, start, end, `\n${before.match(/^[ \t]+/)[0]}`);
    scrollToNewLine(box);
  } else if (key === "Backspace" && start === end && /^ +$/.test(before)) {
    replaceRange(box, start - 1 - ((before.length - 1) % indentOf(value).length), end, "");
  } else {
    return false;
  }
  return true;
}

function handleKeys(form, box) {
  let isLeaving = false;
  box.addEventListener("blur", () => (isLeaving = false));
  box.addEventListener("keydown", (event) => {
    if (event.isComposing || event.key === "Shift") return;
    const leaves = isLeaving && event.key === "Tab";
    isLeaving = event.key === "Escape";
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (event.key === "Enter" && !event.altKey) form.querySelector("[value=score]").click();
    } else if (!leaves && edit(box, event)) {
      event.preventDefault();
    }
  });
}

function numberLines(form, box) {
  const numbers = form.querySelector(".numbers");
  let shown = 0;
  const update = () => {
    const count = box.value.split("\n").length;
    if (count !== shown) numbers.textContent = Array.from(Array(count), (_, at) => at + 1).join("\n");
    shown = count;
    numbers.scrollTop = box.scrollTop;
  };
  update();
  form.addEventListener("input", update);
  form.addEventListener("restore", update);
  box.addEventListener("scroll", () => (numbers.scrollTop = box.scrollTop));
}

// An error's link leads into the editor, if that has such a line, and else to the stored source.
function followErrors(box) {
  addEventListener("click", (event) => {
    const number = event.target.closest("[data-line]")?.dataset.line;
    const lines = box.value.split("\n");
    if (!number || !box.value || number > lines.length) return;
    event.preventDefault();
    const from = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    box.focus({ preventScroll: true });
    box.setSelectionRange(from, from + lines[number - 1].length);
    const height = parseFloat(getComputedStyle(box).lineHeight);
    box.scrollTo(0, number * height - box.clientHeight / 2);
    box.scrollIntoView({ block: "nearest" });
  });
}

// A problem with a function or a grader starts from its template, until something else is typed.
function offerTemplates(form, box) {
  const { language } = form.elements;
  const templates = all("[data-template]", form).map((option) => option.dataset.template);
  const offer = () => {
    if (box.value && !templates.includes(box.value)) return;
    box.value = language?.selectedOptions[0]?.dataset.template ?? "";
  };
  offer();
  language?.addEventListener("input", offer);
}

// Throws what is wrong with the file.
async function textOf(file, limit) {
  if (file.size > limit) throw new Error(`is too large: the limit is ${limit / 1024} KiB`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error("cannot be read");
  });
  let text = "\0";
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // It is refused below.
  }
  if (text.includes("\0")) throw new Error("is not UTF-8 text: save it as UTF-8, or paste it");
  if (!text.trim()) throw new Error("is empty");
  return text;
}

function replaceAll(box, text) {
  box.focus({ preventScroll: true });
  replaceRange(box, 0, box.value.length, text);
  box.setSelectionRange(0, 0);
  box.scrollTo(0, 0);
}

// A phone has no Ctrl+Z.
function offerUndo(form, box, name, before) {
  say(form, `${name} has replaced what was in the editor. `, true);
  const undo = Object.assign(document.createElement("button"), { type: "button", textContent: "Undo" });
  undo.addEventListener("click", () => {
    form.elements.file_name.value = before.name;
    form.elements.language.value = before.language;
    replaceAll(box, before.text);
    say(form, "");
  });
  form.querySelector(".alert").append(undo);
}

// A request holds only what bears on it, so that it is a repeat whatever else has changed.
function trimRequests(form) {
  form.addEventListener("formdata", ({ formData }) => {
    if (formData.get("purpose") !== "input") formData.delete("input");
    // Choosing a file chooses its language, so this name is of one that is no longer in the editor.
    if (!formData.get("language")) formData.delete("file_name");
  });
}

// What is in the box is always what is sent, so a chosen file goes into the box.
function loadFiles(form, box) {
  const { file, file_name: fileName, language } = form.elements;
  file.addEventListener("change", async () => {
    const [chosen] = file.files;
    if (!chosen) return;
    let text;
    try {
      text = (await textOf(chosen, file.dataset.limit)).replace(/\r\n?/g, "\n");
    } catch ({ message }) {
      return say(form, `${chosen.name} ${message}. The editor is unchanged.`);
    } finally {
      file.value = "";
    }
    const before = { text: box.value, name: fileName.value, language: language.value };
    replaceAll(box, text);
    say(form, "");
    if (before.text.trim() && before.text !== text) offerUndo(form, box, chosen.name, before);
    fileName.value = chosen.name;
    const extension = chosen.name.split(".").pop();
    const options = all("[data-extensions]", form);
    const fits = (option) => option.dataset.extensions.split(" ").includes(extension);
    if (!options.some((option) => option.selected && fits(option))) {
      language.value = options.find(fits)?.value ?? language.value;
    }
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

addEventListener("DOMContentLoaded", () => {
  const form = document.getElementById("editor");
  if (!form) return;
  const box = form.elements.source;
  offerTemplates(form, box);
  numberLines(form, box);
  handleKeys(form, box);
  loadFiles(form, box);
  followErrors(box);
  trimRequests(form);
  document.getElementById("keys").hidden = false;
});
