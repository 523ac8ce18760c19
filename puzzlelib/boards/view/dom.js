// Small helpers. All text goes in through textContent, so a learner's words never become markup.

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
