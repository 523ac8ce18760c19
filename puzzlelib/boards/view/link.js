// The line to Python. Every message is answered with a scene, so silence means something.

const PATIENCE_MS = 1500;

class Link {
  constructor(model, parent, words, signal) {
    Object.assign(this, { model, parent, words });
    this.note = make("div", "pz-link", parent);
    this.note.ariaLive = "polite";
    // Only JupyterLab and Notebook 7 tell of the kernel's end. Elsewhere the silence has to.
    const kernel = model.widget_manager?.kernel;
    const lose = () => this.lose();
    const onStatus = (_, status) => /restarting|dead/.test(status) && lose();
    kernel?.statusChanged?.connect(onStatus);
    kernel?.disposed?.connect(lose);
    signal.addEventListener("abort", () => {
      kernel?.statusChanged?.disconnect(onStatus);
      kernel?.disposed?.disconnect(lose);
      clearTimeout(this.timer);
    });
  }

  send(message) {
    if (this.gone) return;
    if (message.kind !== "hello") {
      this.timer ??= setTimeout(() => (this.note.textContent = this.words.waiting), PATIENCE_MS);
    }
    try {
      this.model.send(message);
    } catch {
      this.lose();
    }
  }

  // Ticks and seeks wait for the last one's answer, so that a slow kernel builds no backlog.
  request(message) {
    if (this.waiting) this.queued = message;
    else this.send(message);
    this.waiting = true;
  }

  answered() {
    const next = this.queued;
    clearTimeout(this.timer);
    this.timer = this.waiting = this.queued = null;
    if (this.note.firstChild && !this.gone) this.note.textContent = "";
    if (next) this.request(next);
  }

  lose() {
    clearTimeout(this.timer);
    this.gone = true;
    this.note.textContent = this.words.gone;
    this.parent.classList.add("pz-gone");
  }
}
