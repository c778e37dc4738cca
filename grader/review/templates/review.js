const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const edited = (root) => all("input, textarea", root).filter((field) => field.value !== field.defaultValue);
const formOf = (check) => (check ? all(".row").find((row) => row.dataset.check === check) : one("#general"));
const selected = () => one(".row.selected");
const frame = one("#work");

// Steps run in the order of their keys, however fast those come. A failure drops the steps behind it,
// so that the teacher is still looking at the result whose mark was not saved.
let queue = Promise.resolve();
let waiting = 0;

function enqueue(step) {
  waiting += 1;
  queue = queue.then(step).finally(() => (waiting -= 1));
  const last = queue;
  last.catch((error) => {
    say(error instanceof TypeError ? one("#status").dataset.offline : error.message, "failed");
    if (queue === last) queue = Promise.resolve();
  });
}

function say(text, tone) {
  Object.assign(one("#status"), { textContent: text, className: tone });
}

function select(row, focus = true) {
  if (!row) return;
  selected()?.classList.remove("selected");
  row.classList.add("selected");
  if (focus) {
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
  }
}

async function fetched(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function refresh() {
  const page = new DOMParser().parseFromString(await (await fetched(location.href)).text(), "text/html");
  const before = { check: selected()?.dataset.check, seen: one("#panel").dataset.seen };
  const typed = all("input, textarea")
    .filter((field) => field.value !== field.defaultValue || field === document.activeElement)
    .map((field) => [field, field.form.dataset.check, field === document.activeElement]);
  // The list keeps its order, so that the next student is still the next one pending.
  for (const part of ["#panel", "#current", "#count"]) one(part).replaceWith(one(part, page));
  select(all(".row").find((row) => row.dataset.check === before.check) ?? one(".row.waits") ?? one(".row"));
  for (const [old, check, focused] of typed) {
    const field = formOf(check)?.querySelector(`${old.localName}[name=${old.name}]`);
    if (field && old.value !== old.defaultValue) field.value = old.value;
    if (focused) field?.focus();
  }
  if (one("#panel").dataset.seen !== before.seen) frame.contentWindow.location.reload();
}

// With no decision, the last change is undone.
function send(decision, fields = []) {
  const body = JSON.stringify({ seen: one("#panel").dataset.seen, decision });
  enqueue(async () => {
    const answer = await (await fetched(one("main").dataset.mark, { method: "POST", body })).json();
    for (const { localName, name, value } of fields) {
      const field = formOf(decision.check)?.querySelector(`${localName}[name=${name}]`);
      if (field) field.defaultValue = value;
    }
    await refresh();
    say(answer.warning ?? answer.message, answer.warning ? "partial" : "passed");
  });
}

function save(form, choice = {}) {
  const fields = edited(form).map(({ localName, name, value }) => ({ localName, name, value }));
  const typed = Object.fromEntries(fields.map((field) => [field.name, field.value]));
  if (fields.length || Object.keys(choice).length) {
    send({ check: form.dataset.check, ...typed, ...choice }, fields);
  }
}

function go(address) {
  if (address) enqueue(() => setTimeout(() => location.assign(address)));
}

const press = (value) => one(`button[value=${value}]`, selected())?.click();
const actions = {
  n: () => go(one("#current").nextElementSibling?.href),
  p: () => go(one("#current").previousElementSibling?.href),
  j: () => select(selected().nextElementSibling),
  k: () => select(selected().previousElementSibling),
  a: (event) => (event.shiftKey ? send({ value: "accept" }) : press("accept")),
  y: () => press("pass"),
  f: (event) => (event.shiftKey ? send({ value: "reject" }) : press("fail")),
  r: () => press("auto"),
  c: () => one("textarea", selected())?.select(),
  g: () => one("#general textarea").select(),
  u: () => send(null),
  l: () => one("#labs").focus(),
  " ": (event) => frame.contentWindow.scrollBy(0, (event.shiftKey ? -0.8 : 0.8) * frame.clientHeight),
};
Object.assign(actions, { arrowdown: actions.j, arrowup: actions.k });

function onKey(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target.matches("input, textarea, select")) {
    if (key === "Escape") target.form?.reset();
    else if (key === "Enter" && target.form && !event.shiftKey) save(target.form);
    else return;
    event.preventDefault();
    select(selected());
  } else if (/^\d$/.test(key)) {
    one("input", selected())?.select();
  } else if (!(key === " " && target.matches("button, summary"))) {
    // In a Russian layout a key goes by its place on the keyboard.
    const name = /^[ -~]+$/.test(key) ? key : event.code.replace("Key", "");
    const action = actions[name.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    if (!(event.repeat && /^[ayfru]$/i.test(name))) action(event);
  }
}

document.addEventListener("keydown", onKey);
document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", ({ target }) => {
  select(target.closest(".row"), false);
  if (target.id === "undo") send(null);
  else if (target.matches("button")) save(target.form, { [target.name]: target.value });
});
one("#labs").addEventListener("change", ({ target }) => go(target.value));
const listen = () => frame.contentDocument?.addEventListener("keydown", onKey);
frame.addEventListener("load", listen);
listen();
addEventListener("beforeunload", (event) => {
  if (waiting || edited(document).length) event.preventDefault();
});
one("#current").scrollIntoView({ block: "nearest" });
select(one(".row.waits") ?? one(".row"));
