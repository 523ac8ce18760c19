// The one view. It draws the scene that Python sends, reports input, and knows no game.
// All text goes in through textContent, so what a learner prints can never become markup.

const LONG_PRESS_MS = 450;
const TICK_MS = 60;
const ICON_PIXELS = 180;
const GAME_KEYS = /^(.|Arrow\w+|Enter|Backspace|Delete|Home|End)$/u;

function make(tag, className, parent, text) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  if (text !== undefined) element.textContent = text;
  parent?.append(element);
  return element;
}

function makeSvg(tag, attributes, parent) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  parent.append(element);
  return element;
}

// Gives a function that redraws only when its data differs from last time.
function whenChanged(draw) {
  let last;
  return (...data) => {
    const key = JSON.stringify(data);
    if (key !== last) draw(...data);
    last = key;
  };
}

// An icon is polygons on a square of 100. Thousands of cells paint far faster from a bitmap than
// from SVG, and this one has pixels enough for the largest cell on a sharp screen.
function toImage(polygons) {
  if (!polygons.length) return "none";
  const canvas = Object.assign(make("canvas"), { width: ICON_PIXELS, height: ICON_PIXELS });
  const pen = canvas.getContext("2d");
  pen.scale(ICON_PIXELS / 100, ICON_PIXELS / 100);
  for (const [points, fillStyle, edge] of polygons) {
    const path = new Path2D(`M${points.join(" ")}Z`);
    Object.assign(pen, { fillStyle, strokeStyle: edge, lineWidth: 2.2, lineJoin: "round" });
    pen.fill(path);
    if (edge !== "none") pen.stroke(path);
  }
  return `url(${canvas.toDataURL()})`;
}

// Gives a function from roles to a CSS class that looks like them. The browser restyles cells that
// share a class far faster than cells that each carry their own copy of an icon.
function makePalette(parent, id, styles) {
  const sheet = make("style", "", parent);
  const classes = new Map();
  return (roles) => {
    const key = roles.join();
    if (!classes.has(key)) {
      const all = (name) => roles.map((role) => styles[role][name]).filter(Boolean);
      classes.set(key, `${id}-look-${classes.size}`);
      sheet.append(`.pz-view .${classes.get(key)} {
        background-color: ${all("fill").at(-1)};
        background-image: ${toImage(all("icon").flat())};
        color: ${all("ink").at(-1) ?? "var(--ink)"};
        font-weight: ${all("bold").length ? 700 : 400};
      }`);
    }
    return classes.get(key);
  };
}

// ---- The grid

class Grid {
  constructor(parent, setup) {
    this.setup = setup;
    this.id = `pz-${Math.random().toString(36).slice(2)}`;
    this.classOf = makePalette(parent, this.id, setup.styles);
    this.column = make("div", "pz-column", parent);
    const scroller = make("div", "pz-scroller", this.column);
    this.legend = make("div", "pz-legend", this.column);
    const frame = make("div", setup.coordinates ? "pz-frame pz-numbered" : "pz-frame", scroller);
    this.axes = ["pz-cols", "pz-rows"].map((name) => make("div", name, frame));
    const area = make("div", "pz-area", frame);
    this.element = make("div", "pz-grid", area);
    Object.assign(this.element, { role: "grid", ariaLabel: setup.title, tabIndex: 0 });
    this.overlay = makeSvg("svg", { class: "pz-overlay" }, area);
    for (const part of [...this.axes, this.overlay]) part.setAttribute("aria-hidden", "true");
    this.resize = whenChanged(this.build.bind(this));
    this.updateLines = whenChanged(this.drawLines.bind(this));
    this.updateLegend = whenChanged(this.drawLegend.bind(this));
    this.lengths = [];
  }

  build(rows, cols) {
    this.column.style.cssText = `--rows: ${rows}; --cols: ${cols}`;
    this.element.replaceChildren();
    this.cells = [];
    for (let row = 0; row < rows; row++) {
      const line = make("div", "pz-row", this.element);
      line.role = "row";
      for (let col = 0; col < cols; col++) {
        const cell = make("div", "pz-cell", line);
        Object.assign(cell, { role: "gridcell", id: `${this.id}-${row}-${col}`, at: [row, col] });
        this.cells.push(cell);
      }
    }
    [cols, rows].forEach((count, axis) => {
      const numbers = Array.from({ length: count }, (_, number) => make("span", "", null, number));
      this.axes[axis].replaceChildren(...numbers);
    });
    this.overlay.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  }

  draw({ picture, cursor, glide, draggable }) {
    this.column.hidden = !picture.squares.length;
    this.resize(picture.rows, picture.cols);
    const keys = picture.kinds.map((kind) => JSON.stringify(kind));
    const looks = picture.kinds.map(([roles]) => this.classOf(roles));
    picture.squares.forEach((kind, index) => {
      const cell = this.cells[index];
      if (cell.key !== keys[kind]) this.drawCell(cell, looks[kind], picture.kinds[kind]);
      cell.key = keys[kind];
    });
    this.updateLegend(picture.legend);
    this.glide = glide;
    this.updateLines(picture.lines, picture.boxes, picture.rows, picture.cols);
    this.element.classList.toggle("pz-draggable", draggable);
    this.moveCursor(cursor && this.cells[cursor[0] * picture.cols + cursor[1]]);
  }

  drawCell(cell, look, [, text, note, spoken]) {
    cell.className = `pz-cell ${look}${cell === this.cursor ? " pz-cursor" : ""}`;
    cell.ariaLabel = `row ${cell.at[0]}, column ${cell.at[1]}: ${spoken}`;
    if (cell.firstChild) cell.replaceChildren();
    if (text) make("span", "pz-text", cell, text).style.setProperty("--length", text.length);
    if (note) {
      const length = Math.max(...note.split("\n").map((line) => line.length));
      make("span", "pz-small", cell, note).style.setProperty("--length", length);
    }
  }

  drawLegend(legend) {
    this.legend.replaceChildren();
    for (const [role, name] of Object.entries(legend)) {
      const entry = make("span", "", this.legend);
      const sample = make("i", this.classOf(["plain", role]), entry);
      sample.style.color = this.setup.styles[role].stroke ?? "transparent";
      entry.append(name);
    }
  }

  moveCursor(cell) {
    if (!cell || cell === this.cursor) return;
    this.cursor?.classList.remove("pz-cursor");
    this.cursor = cell;
    cell.classList.add("pz-cursor");
    this.element.setAttribute("aria-activedescendant", cell.id);
    if (this.element.matches(".pz-by-keys:focus")) cell.scrollIntoView({ block: "nearest" });
  }

  drawLines(lines, boxes, rows, cols) {
    this.overlay.replaceChildren();
    if (boxes) {
      let d = "";
      for (let row = 0; row <= rows; row += boxes[0]) d += `M0 ${row}H${cols}`;
      for (let col = 0; col <= cols; col += boxes[1]) d += `M${col} 0V${rows}`;
      makeSvg("path", { class: "pz-boxes", d }, this.overlay);
    }
    lines.forEach(([cells, role, head], index) => {
      const points = cells.map(([row, col]) => [col + 0.5, row + 0.5]);
      const style = `color: ${this.setup.styles[role].stroke}`;
      const group = makeSvg("g", { style }, this.overlay);
      const kind = head ? "pz-snake" : "pz-line";
      const body = makeSvg("polyline", { class: kind, points: points.join(" ") }, group);
      if (head) this.drawHead(group, body, points, head, points.length === this.lengths[index] + 1);
    });
    this.lengths = lines.map(([cells]) => cells.length);
  }

  // Python sends a few ticks a second. Between them, the browser glides at the screen's rate.
  drawHead(group, body, points, letter, grew) {
    const place = ([x, y]) => `translate(${x}px, ${y}px)`;
    const style = `transform: ${place(points.at(-1))}`;
    const head = makeSvg("g", { class: "pz-head", style }, group);
    makeSvg("circle", { r: 0.44 }, head);
    makeSvg("text", {}, head).textContent = letter;
    if (!grew || !this.glide || matchMedia("(prefers-reduced-motion)").matches) return;
    head.animate({ transform: points.slice(-2).map(place) }, this.glide * 1000);
    body.style.strokeDasharray = `${points.length - 1} ${points.length}`;
    body.animate({ strokeDashoffset: [1, 0] }, this.glide * 1000);
  }
}

// ---- The panel beside the grid

class Panel {
  constructor(parent, setup) {
    const side = make("div", "pz-side", parent);
    const counters = make("div", "pz-counters", side);
    this.counters = make("div", "pz-counted", counters);
    this.clock = make("div", "pz-counter", counters);
    this.status = make("div", "pz-status", side);
    this.status.role = "status";
    this.notes = make("div", "pz-notes", side);
    make("div", "pz-keys", side, setup.keys);
    this.updateCounters = whenChanged(this.drawCounters.bind(this));
    this.updateNotes = whenChanged(this.drawNotes.bind(this));
  }

  draw({ status, counters, notes, clock }) {
    if (this.status.textContent !== status) this.drawStatus(status);
    this.updateCounters(counters);
    this.updateNotes(notes);
    this.time = clock && { seconds: clock[0], running: clock[1], since: performance.now() };
    this.clock.hidden = !clock;
    this.drawClock();
  }

  // A line never breaks inside a cell such as (4, 1).
  drawStatus(status) {
    const parts = status.split(/(\(\d+, \d+\))/);
    const whole = (part, index) => (index % 2 ? make("span", "pz-whole", null, part) : part);
    this.status.replaceChildren(...parts.map(whole));
  }

  drawCounters(counters) {
    this.counters.replaceChildren();
    for (const [name, value] of Object.entries(counters)) {
      const counter = make("div", "pz-counter", this.counters);
      make("span", "", counter, name);
      make("b", "", counter, value);
    }
  }

  drawClock() {
    if (!this.time) return;
    const { seconds, running, since } = this.time;
    const elapsed = seconds * 1000 + (running ? performance.now() - since : 0);
    const text = new Date(elapsed).toISOString().slice(11, 19);
    if (this.clock.lastChild?.textContent === text) return;
    this.clock.replaceChildren(make("span", "", null, "Time"), make("b", "pz-clock", null, text));
  }

  drawNotes(notes) {
    this.notes.replaceChildren();
    for (const [kind, text, lines, marked] of notes) {
      const note = make("div", `pz-note pz-${kind}`, this.notes);
      if (kind === "trouble") note.role = "alert";
      make("div", "", note, text);
      if (!lines.length) continue;
      const code = make("div", "pz-code", note);
      Object.assign(code, { tabIndex: 0, role: "group", ariaLabel: text });
      const current = lines.map((line) => make("div", "", code, line || " "))[marked];
      if (!current) continue;
      current.className = "pz-marked";
      // The listing stays where it was for as long as the marked line is in sight.
      const lowest = current.offsetTop + 2 * current.offsetHeight - code.clientHeight;
      const highest = current.offsetTop - current.offsetHeight;
      code.scrollTop = this.scrolled = Math.min(Math.max(this.scrolled ?? 0, lowest), highest);
    }
  }
}

// ---- Input

function listenToPointer(grid, send, isDraggable, signal) {
  const on = (name, handler) => grid.addEventListener(name, handler, { signal });
  const cellOf = (event) => {
    const cell = document.elementFromPoint(event.clientX, event.clientY)?.closest(".pz-cell");
    return grid.contains(cell ?? null) ? cell.at : undefined;
  };
  let timer, stroke, spent; // `spent`: this press has had its effect, so its click must not

  on("pointerdown", (event) => {
    const cell = cellOf(event);
    grid.classList.remove("pz-by-keys");
    spent = false;
    stroke = cell && event.button === 0 ? [cell] : null;
    if (!stroke || isDraggable()) return;
    timer = setTimeout(() => {
      spent = true;
      send({ kind: "right_click", cell });
    }, LONG_PRESS_MS);
  });
  on("pointermove", (event) => {
    const cell = stroke && event.buttons === 1 && cellOf(event);
    if (!cell || cell === stroke.at(-1)) return;
    clearTimeout(timer);
    if (!isDraggable()) return;
    stroke.push(cell);
    send({ kind: "drag", cells: [...stroke], continued: spent });
    spent = true;
  });
  for (const name of ["pointerup", "pointercancel", "pointerleave"]) {
    on(name, () => clearTimeout(timer));
  }
  on("click", (event) => {
    const cell = event.target.closest(".pz-cell")?.at;
    if (cell && !spent) send({ kind: "click", cell });
    stroke = spent = null;
  });
  on("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation(); // or JupyterLab opens its own menu
    clearTimeout(timer);
    const cell = event.target.closest(".pz-cell")?.at;
    if (cell && !spent) send({ kind: "right_click", cell });
    spent = Boolean(stroke);
  });
}

// With the focus anywhere in an output, Jupyter takes plain keys as commands: "d d" deletes the
// cell. Notebook 7 catches them on their way down to the board, so only the window hears them
// sooner. Keys with Ctrl, Alt or Meta, and Shift+Enter, are left to Jupyter.
function listenToKeys(el, grid, send, signal) {
  const onKey = (event) => {
    const reserved = event.ctrlKey || event.altKey || event.metaKey;
    if (reserved || !GAME_KEYS.test(event.key) || (event.shiftKey && event.key === "Enter")) return;
    const path = event.composedPath();
    const onTab = path.includes(el.closest(".pz-tabs")) && /^\S$/u.test(event.key);
    if (onTab || path.includes(el.closest(".pz-board") ?? el)) event.stopPropagation();
    if (path[0] === grid) {
      event.preventDefault();
      grid.classList.add("pz-by-keys");
      send({ kind: "key", key: event.key });
    }
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
}

function render({ model, el }) {
  const setup = JSON.parse(model.get("setup"));
  const root = make("div", "pz-view", el);
  const slider = make("input", "pz-slider", root);
  Object.assign(slider, { type: "range", min: 0, ariaLabel: "Step" });
  const grid = new Grid(root, setup);
  const panel = new Panel(root, setup);
  const stop = new AbortController();
  const send = (message) => model.send(message);
  let scene, frame, visible, waiting, queued;
  let lastTick = 0;

  // Ticks and seeks wait for the last one's answer, so that a slow kernel builds no backlog.
  function request(message) {
    if (waiting) queued = message;
    else send(message);
    waiting = true;
  }

  function draw() {
    scene = JSON.parse(model.get("scene"));
    root.classList.toggle("pz-wide", scene.notes.some(([kind]) => kind === "source"));
    grid.draw(scene);
    panel.draw(scene);
    slider.hidden = !scene.slider;
    if (scene.slider) slider.max = scene.slider[1];
    if (scene.slider && !queued) slider.value = scene.slider[0];
    const next = queued;
    waiting = queued = null;
    if (next) request(next);
    wake();
  }

  // The view drives the frames, so a cleared or re-run cell leaves no loop behind.
  function wake() {
    if (visible && (scene.ticking || scene.clock?.[1])) frame ??= requestAnimationFrame(onFrame);
  }

  function onFrame(now) {
    frame = null;
    panel.drawClock();
    if (visible && scene.ticking && !waiting && now - lastTick >= TICK_MS) {
      lastTick = now;
      request({ kind: "tick" });
    }
    wake();
  }

  const watcher = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    wake();
  });
  watcher.observe(root);
  listenToKeys(el, grid.element, send, stop.signal);
  listenToPointer(grid.element, send, () => scene.draggable, stop.signal);
  slider.addEventListener("input", () => request({ kind: "seek", position: Number(slider.value) }));
  model.on("change:scene", draw);
  draw();

  return () => {
    model.off("change:scene", draw);
    watcher.disconnect();
    stop.abort();
    cancelAnimationFrame(frame);
  };
}

export default { render };
