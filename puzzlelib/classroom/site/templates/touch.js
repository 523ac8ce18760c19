// JupyterLab's menus run the item that the pointer last moved over, and a tap does not move.
addEventListener(
  "pointerdown",
  (event) => {
    if (event.pointerType === "mouse" || !event.target.closest?.(".lm-Menu")) return;
    const place = { bubbles: true, clientX: event.clientX, clientY: event.clientY };
    event.target.dispatchEvent(new PointerEvent("pointermove", place));
    event.target.dispatchEvent(new MouseEvent("mousemove", place));
  },
  true,
);
