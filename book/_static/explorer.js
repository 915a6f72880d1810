// The d-separation explorer. It only looks answers up: the build worked each one out.
function explore(root) {
  const graphs = JSON.parse(root.querySelector("script").textContent);
  root.insertAdjacentHTML("beforeend", `
    <div class="controls">
      <label>Graph <select class="graph"></select></label>
      <label>From <select class="from"></select></label>
      <label>to <select class="to"></select></label>
      <button type="button">Observe nothing</button>
    </div>
    <div class="view">
      <div class="picture"></div>
      <div class="said"><p class="verdict" role="status"></p><ul></ul></div>
    </div>`);
  const [choice, from, to] = root.querySelectorAll("select");
  const observed = new Set();
  const graph = () => graphs[choice.selectedIndex];
  const part = (kind, name) => root.querySelector(`#${kind}${choice.selectedIndex}-${name}`);
  const edges = (nodes) => nodes.slice(1).map((v, i) => part("edge", [nodes[i], v].sort().join("-")));
  const fill = (select, texts) => select.replaceChildren(...texts.map((text) => new Option(text)));

  function item(trail, [active, reason]) {
    const line = document.createElement("li");
    const why = document.createElement("span");
    why.textContent = reason;
    line.append(trail.text, why);
    line.classList.toggle("active", active);
    const point = (on) => edges(trail.nodes).forEach((edge) => edge.classList.toggle("pointed", on));
    line.onmouseenter = () => point(true);
    line.onmouseleave = () => point(false);
    if (active) edges(trail.nodes).forEach((edge) => edge.classList.add("active"));
    return line;
  }

  function show() {
    const ends = [from.value, to.value];
    ends.forEach((name) => observed.delete(name));
    for (const name of graph().nodes) {
      part("node", name).classList.toggle("end", ends.includes(name));
      part("node", name).classList.toggle("observed", observed.has(name));
      part("node", name).setAttribute("aria-pressed", observed.has(name));
    }
    root.querySelectorAll(".edge").forEach((edge) => edge.classList.remove("active", "pointed"));
    const given = [...observed].sort();
    const pair = graph().pairs[[...ends].sort().join(",")];
    const verdict = root.querySelector(".verdict");
    if (!pair) {
      verdict.textContent = "Choose two different nodes.";
      return root.querySelector("ul").replaceChildren();
    }
    const [separated, reasons] = pair.cases[given.join(",")];
    verdict.textContent = `${ends.join(" and ")} are d-${separated ? "separated" : "connected"} ` +
      `given ${given.join(", ") || "nothing"}.`;
    root.querySelector("ul").replaceChildren(
      ...pair.trails.map((trail, i) => item(trail, graph().reasons[reasons[i]])));
  }

  function open() {
    root.querySelector(".picture").innerHTML = graph().svg;
    [from, to].forEach((select, i) => { fill(select, graph().nodes); select.value = graph().start[i]; });
    observed.clear();
    for (const name of graph().nodes) {
      const node = part("node", name);
      const toggle = () => { if (!observed.delete(name)) observed.add(name); show(); };
      node.setAttribute("role", "button");
      node.setAttribute("tabindex", "0");
      node.onclick = toggle;
      node.onkeydown = (event) => {
        if (event.key === "Enter" || event.key === " ") { event.preventDefault(); toggle(); }
      };
    }
    show();
  }

  fill(choice, graphs.map((each) => each.title));
  choice.onchange = open;
  // After Back, the browser puts the old choices into the menus, and fires no event.
  root.querySelectorAll("select").forEach((select) => { select.autocomplete = "off"; });
  addEventListener("pageshow", ({ persisted }) => { if (!persisted) setTimeout(open); });
  from.onchange = to.onchange = show;
  root.querySelector("button").onclick = () => { observed.clear(); show(); };
  open();
}

document.addEventListener("DOMContentLoaded", () => document.querySelectorAll(".explorer").forEach(explore));
