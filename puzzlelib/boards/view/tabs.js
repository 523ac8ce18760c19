// The strip of tabs. The boards are its later siblings, and a rule of CSS shows the chosen one.

function render({ model, el }) {
  const stop = new AbortController();
  const name = `pz-${Math.random().toString(36).slice(2)}`;
  const strip = Object.assign(document.createElement("div"), { className: "pz-strip" });
  const rule = document.createElement("style");
  const tabs = model.get("titles").map((textContent, index) => {
    const tab = Object.assign(document.createElement("button"), { role: "tab", textContent });
    tab.addEventListener("click", (event) => {
      choose(index);
      const grid = el.parentElement.children[index + 1]?.querySelector(".pz-grid");
      if (event.detail) grid?.focus({ preventScroll: true }); // Whoever came with Tab stays.
    });
    return tab;
  });

  function show() {
    const index = model.get("index");
    tabs.forEach((tab, k) => {
      Object.assign(tab, { ariaSelected: String(k === index), tabIndex: k === index ? 0 : -1 });
    });
    rule.textContent = `.${name} ~ .pz-board:not(:nth-child(${index + 2})) { display: none; }`;
  }

  function choose(index) {
    model.set("index", index);
    tabs[index].focus();
    model.save_changes();
  }

  // Jupyter would take plain keys as commands.
  function onKey(event) {
    const isJupyters = event.ctrlKey || event.altKey || event.metaKey || event.shiftKey;
    if (!strip.contains(event.target) || !/^(.|Arrow\w+|Enter)$/u.test(event.key)) return;
    if (isJupyters && !(event.shiftKey && event.key.length === 1)) return;
    event.stopPropagation();
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) choose((model.get("index") + step + tabs.length) % tabs.length);
  }

  strip.role = "tablist";
  strip.append(...tabs);
  el.classList.add(name);
  el.append(rule, strip);
  window.addEventListener("keydown", onKey, { capture: true, signal: stop.signal });
  model.on("change:index", show);
  show();
  return () => {
    model.off("change:index", show);
    stop.abort();
  };
}

export default { render };
